package panel

import (
	"context"

	"github.com/labstack/echo/v4"
)

func (p *panel) changes(ctx context.Context, c echo.Context) (view, error) {
	at := pagingOf(c.QueryParams())
	changes, err := p.Store.Changes(ctx, perPage+1, at.offset)
	return view{"Registro de alterações", changesPage(onePage(at, changes))}, err
}
