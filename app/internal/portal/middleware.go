package portal

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"runtime/debug"
	"strings"

	"github.com/labstack/echo/v4"
)

// No script and no inline style runs, and nothing comes from another origin.
const contentPolicy = "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func secure(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		if isAPI(c) {
			header.Set("Access-Control-Allow-Origin", "*")
		}
		return next(c)
	}
}

func isAPI(c echo.Context) bool {
	at := c.Request().URL.Path
	return at == "/api" || strings.HasPrefix(at, "/api/")
}

func recoverPanic(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		return next(c)
	}
}

// trimSlash gives each page one address. Cleaning the path keeps "//host/" from leading off the portal.
func trimSlash(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		at := c.Request().URL
		if at.Path == "/" || !strings.HasSuffix(at.Path, "/") {
			return next(c)
		}
		clean := url.URL{Path: path.Clean("/" + at.Path), RawQuery: at.RawQuery}
		return c.Redirect(http.StatusMovedPermanently, clean.String())
	}
}
