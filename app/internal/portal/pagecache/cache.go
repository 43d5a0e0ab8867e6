// Package pagecache keeps rendered responses, compressed and tagged, within a
// bound on memory.
package pagecache

import (
	"container/list"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"
)

// Cache holds responses by address, and drops the least recently used. It is safe for concurrent use.
type Cache struct {
	limit int

	mu      sync.Mutex
	size    int
	recent  list.List
	entries map[string]*list.Element
}

// New makes a cache of at most limit bytes.
func New(limit int) *Cache { return &Cache{limit: limit, entries: map[string]*list.Element{}} }

// Keep is a middleware that runs its handler again only once version, which
// must name all that the response depends on besides its address, has changed.
// Errors pass through, and only a 200 is kept.
func (c *Cache) Keep(version func(echo.Context) (string, error)) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(ctx echo.Context) error {
			current, err := version(ctx)
			if err != nil {
				return err
			}
			r, err := c.obtain(ctx, next, ctx.Request().URL.RequestURI(), current)
			if err == nil {
				r.send(ctx.Response(), ctx.Request())
			}
			return err
		}
	}
}

func (c *Cache) obtain(ctx echo.Context, handler echo.HandlerFunc, key, version string) (*response, error) {
	if r := c.get(key); r != nil && r.version == version {
		return r, nil
	}
	r, err := record(ctx, handler)
	if err == nil && r.status == http.StatusOK {
		r.key, r.version = key, version
		c.put(r)
	}
	return r, err
}

func (c *Cache) get(key string) *response {
	c.mu.Lock()
	defer c.mu.Unlock()
	element, ok := c.entries[key]
	if !ok {
		return nil
	}
	c.recent.MoveToFront(element)
	return element.Value.(*response)
}

func (c *Cache) put(r *response) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old, ok := c.entries[r.key]; ok {
		c.drop(old)
	}
	if r.size() > c.limit {
		return
	}
	c.entries[r.key] = c.recent.PushFront(r)
	c.size += r.size()
	for c.size > c.limit {
		c.drop(c.recent.Back())
	}
}

func (c *Cache) drop(element *list.Element) {
	r := c.recent.Remove(element).(*response)
	delete(c.entries, r.key)
	c.size -= r.size()
}
