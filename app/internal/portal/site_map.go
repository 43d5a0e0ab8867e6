package portal

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"obadi.com.br/obadi/views"
)

func (p *portal) siteMap(c echo.Context) error {
	logged, _ := p.incidentLog.read()
	return render(c, http.StatusOK, views.SiteMap(views.SiteMapPage{Frame: p.frame("/mapa-do-site"), Incidents: logged}))
}
