package portal

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"runtime/debug"
	"slices"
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
		return next(c)
	}
}

// share opens what programs read to pages of any origin. It answers a preflight
// itself, so that a wrong address gets its JSON error and not a browser's refusal.
func share(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		at := c.Request().URL.Path
		if !isAPI(c) && !strings.HasPrefix(at, "/dados/") && !slices.Contains([]string{".json", ".atom", ".svg"}, path.Ext(at)) {
			return next(c)
		}
		header := c.Response().Header()
		header.Set("Access-Control-Allow-Origin", "*")
		header.Set("Access-Control-Expose-Headers", "ETag, Content-Disposition")
		if c.Request().Method != http.MethodOptions {
			return next(c)
		}
		header.Set("Allow", "GET, HEAD, OPTIONS")
		header.Set("Access-Control-Allow-Methods", "GET, HEAD, OPTIONS")
		header.Set("Access-Control-Allow-Headers", "*")
		header.Set("Access-Control-Max-Age", "86400")
		return c.NoContent(http.StatusNoContent)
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
