package portal

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"obadi.com.br/obadi/app/internal/export"
	"obadi.com.br/obadi/data"
	"obadi.com.br/obadi/views"
)

func (p *portal) openData(c echo.Context) error {
	now, err := p.standings.Get(c.Request().Context())
	if err != nil {
		return err
	}
	page := views.OpenDataPage{Frame: p.frame("/dados"), Running: now.Period, Credits: data.Credits()}
	if len(now.Rows) > 0 {
		page.Periods, page.Example = now.Periods, now.Rows[0].Summary
	}
	for _, column := range export.Columns() {
		page.Columns = append(page.Columns, views.DataColumn{Name: column.Name, Meaning: column.Description})
	}
	return render(c, http.StatusOK, views.OpenData(page))
}
