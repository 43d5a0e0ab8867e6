package snapshot

import (
	"cmp"
	"slices"
	"strings"
)

// PageSize is how many towns a page of a list holds.
const PageSize = 50

// orders are the values of ordem. A leading "-" reverses one.
var orders = []string{"nome", "-nome", "uf", "-uf", "indice", "-indice"}

// Orders lists the values of ordem.
func Orders() []string { return slices.Clone(orders) }

// List is one page of the towns that match a query.
type List struct {
	// Rows is empty past the last page.
	Rows  []*Row
	Total int
	// Pages is at least 1.
	Pages int
}

// List answers a query. With no order asked for, the best matches of a search come first.
func (s *Snapshot) List(q Query) List {
	wanted := newSearch(q.Search)
	var byMatch [noMatch][]*Row
	for _, row := range s.inOrder(q.Order) {
		if !q.admits(row) {
			continue
		}
		if m := wanted.match(row); m != noMatch {
			if q.Order != "" {
				m = exact
			}
			byMatch[m] = append(byMatch[m], row)
		}
	}
	rows := slices.Concat(byMatch[:]...)

	list := List{Total: len(rows), Pages: max(1, (len(rows)+PageSize-1)/PageSize)}
	if q.Page <= list.Pages {
		list.Rows = rows[(q.Page-1)*PageSize : min(len(rows), q.Page*PageSize)]
	}
	return list
}

func (q Query) admits(row *Row) bool {
	return (q.UF == "" || q.UF == row.Town.UF) &&
		(q.State == "" || q.State == row.Summary.State) &&
		(q.Band == "" || q.Band == row.Summary.Band)
}

// sorted holds each order, since a sort costs more than the rest of a page.
var sorted = func() map[string]*Memo[[]*Row] {
	memos := map[string]*Memo[[]*Row]{}
	for _, order := range orders {
		memos[order] = NewMemo(func(s *Snapshot) []*Row {
			rows := slices.Clone(s.Rows)
			arrange(rows, order)
			return rows
		})
	}
	return memos
}()

func (s *Snapshot) inOrder(order string) []*Row {
	if memo, ok := sorted[order]; ok {
		return memo.Of(s)
	}
	return s.Rows
}

// arrange takes rows in alphabetical order, and keeps that order among equals.
func arrange(rows []*Row, order string) {
	key, reversed := strings.CutPrefix(order, "-")
	direction := 1
	if reversed {
		direction = -1
	}
	switch {
	case key == "nome" && reversed:
		slices.Reverse(rows)
	case key == "uf":
		slices.SortStableFunc(rows, func(a, b *Row) int { return direction * cmp.Compare(a.Town.UF, b.Town.UF) })
	case key == "indice":
		slices.SortStableFunc(rows, func(a, b *Row) int {
			if x, y := a.tier(), b.tier(); x != 0 || y != 0 {
				return x - y
			}
			return direction * cmp.Compare(*a.Summary.Index, *b.Summary.Index)
		})
	}
}

// tier keeps what takes no rank at the end of a ranking, in either direction:
// a town that was not measured is neither the best nor the worst.
func (r *Row) tier() int {
	switch {
	case r.Summary.Index == nil:
		return 2
	case !r.Summary.Comparable():
		return 1
	}
	return 0
}
