package portal

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"obadi.com.br/obadi/app/internal/portal/snapshot"
	"obadi.com.br/obadi/views"
)

// homeRows is how many towns the home page lists. The 27 capitals fit.
const homeRows = 30

func (p *portal) home(c echo.Context) error {
	now, err := p.standings.Get(c.Request().Context())
	if err != nil {
		return err
	}
	page := views.HomePage{Frame: p.frame("/"), Period: now.Period, Total: len(now.Rows), States: now.States}
	if len(now.Rows) <= homeRows {
		page.Towns = snapshot.Summaries(now.Rows)
	} else {
		page.Towns = now.Latest(homeRows)
	}
	return render(c, http.StatusOK, views.Home(page))
}
