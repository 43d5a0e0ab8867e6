package portal

import (
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"obadi.com.br/obadi/app/internal/portal/problem"
	"obadi.com.br/obadi/app/internal/portal/snapshot"
	"obadi.com.br/obadi/views"
)

func (p *portal) towns(c echo.Context) error {
	const path = "/municipios"
	query, err := snapshot.ParseQuery(c.QueryString())
	if err != nil {
		return err
	}
	now, err := p.standings.At(c.Request().Context(), query.Period)
	if err != nil {
		return err
	}
	list := now.List(query)
	if query.Page > list.Pages {
		missing := problem.Missing(fmt.Sprintf("Esta lista termina na página %d.", list.Pages))
		missing.Link, missing.LinkText = query.Link(path, list.Pages), "Ir para a última página"
		return missing
	}
	page := views.TownsPage{
		Frame: p.frame(query.Link(path, query.Page)), Period: now.Period,
		Search: query.Search, UF: query.UF, State: query.State, Band: query.Band, Order: query.Order,
		Towns: snapshot.Summaries(list.Rows), Total: list.Total, Page: query.Page, Pages: list.Pages,
		JSON: query.Link("/api/v1"+path, query.Page),
	}
	if query.Page > 1 {
		page.Previous = query.Link(path, query.Page-1)
	}
	if query.Page < list.Pages {
		page.Next = query.Link(path, query.Page+1)
	}
	return render(c, http.StatusOK, views.Towns(page))
}
