package portal

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// health asks the database each time, since a cached answer would prove nothing.
func (p *portal) health(c echo.Context) error {
	c.Response().Header().Set("Cache-Control", "no-store")
	if _, err := p.Store.Revision(c.Request().Context()); err != nil {
		p.Log.Error("the database does not answer", "error", err)
		return c.String(http.StatusServiceUnavailable, "o banco de dados não responde\n")
	}
	return c.String(http.StatusOK, "ok\n")
}
