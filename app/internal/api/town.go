package api

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// Town is one town's current state, with its pages.
func (a *API) Town(c echo.Context) error {
	_, result, err := a.standings.Current(c.Request().Context(), c.Param("ibge"))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, result)
}
