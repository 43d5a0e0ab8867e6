package portal

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"obadi.com.br/obadi/views"
)

func (p *portal) incidents(c echo.Context) error {
	logged, _ := p.incidentLog.read()
	return render(c, http.StatusOK, views.Incidents(views.IncidentsPage{Frame: p.frame("/incidentes"), Incidents: logged}))
}
