package portal

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"obadi.com.br/obadi/views"
)

func (p *portal) quarter(c echo.Context) error {
	ctx := c.Request().Context()
	town, result, err := p.standings.Result(ctx, c.Param("ibge"), c.Param("periodo"))
	if err != nil {
		return err
	}
	page, err := p.townPage(ctx, "/municipios/"+town.IBGE+"/"+string(result.Period), town, result)
	if err != nil {
		return err
	}
	page.Permanent = true
	return render(c, http.StatusOK, views.Town(page))
}
