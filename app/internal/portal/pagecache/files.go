package pagecache

import (
	"path"
	"sync"

	"github.com/labstack/echo/v4"
)

// KeepFiles is Keep for responses that are costly to make. It makes one of each
// extension at a time, so that quick ones do not wait for slow ones. name gives the
// key, so that no other spelling of an address makes a file again.
func (c *Cache) KeepFiles(name func(echo.Context) (key, version string, err error)) echo.MiddlewareFunc {
	var turns sync.Map
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(ctx echo.Context) error {
			key, version, err := name(ctx)
			if err != nil {
				return err
			}
			r := c.get(key)
			if r == nil || r.version != version {
				turn, _ := turns.LoadOrStore(path.Ext(key), make(chan struct{}, 1))
				r, err = inTurn(ctx, turn.(chan struct{}), func() (*response, error) {
					// Whoever had the turn before may have made it, for a later version.
					if key, version, err = name(ctx); err != nil {
						return nil, err
					}
					return c.obtain(ctx, next, key, version)
				})
			}
			if err == nil {
				r.send(ctx.Response(), ctx.Request())
			}
			return err
		}
	}
}

func inTurn(ctx echo.Context, turn chan struct{}, work func() (*response, error)) (*response, error) {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
		return work()
	case <-ctx.Request().Context().Done():
		return nil, ctx.Request().Context().Err()
	}
}

// Fresh is a middleware that compresses and tags a response, and keeps nothing.
func Fresh(next echo.HandlerFunc) echo.HandlerFunc {
	return func(ctx echo.Context) error {
		r, err := record(ctx, next)
		if err == nil {
			r.send(ctx.Response(), ctx.Request())
		}
		return err
	}
}
