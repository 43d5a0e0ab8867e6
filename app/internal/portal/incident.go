package portal

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"obadi.com.br/obadi/app/internal/portal/problem"
	"obadi.com.br/obadi/views"
)

func (p *portal) incident(c echo.Context) error {
	logged, _ := p.incidentLog.read()
	for _, incident := range logged {
		if incident.Slug == c.Param("slug") {
			return render(c, http.StatusOK, views.Incident(views.IncidentPage{Frame: p.frame("/incidentes/" + incident.Slug), Incident: incident}))
		}
	}
	missing := problem.Missing("Nenhum incidente registrado tem este endereço.")
	missing.Link, missing.LinkText = "/incidentes", "Ver todos os incidentes"
	return missing
}
