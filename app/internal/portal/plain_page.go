package portal

import (
	"net/http"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"obadi.com.br/obadi/views"
)

// plainPage serves a page that shows no result.
func (p *portal) plainPage(draw func(views.Frame) templ.Component) echo.HandlerFunc {
	return func(c echo.Context) error { return render(c, http.StatusOK, draw(p.frame(c.Path()))) }
}

// search leaves the answer to the table, so that a list has one address.
func (p *portal) search(c echo.Context) error {
	if typed := c.QueryParam("q"); typed != "" {
		return c.Redirect(http.StatusFound, "/municipios?q="+url.QueryEscape(typed))
	}
	return p.plainPage(views.Search)(c)
}
