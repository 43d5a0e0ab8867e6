package snapshot

import (
	"errors"
	"strings"
	"testing"

	"obadi.com.br/obadi/app/internal/portal/problem"
)

func FuzzParseQuery(f *testing.F) {
	for _, seed := range []string{"", "q=s%C3%A3o+jos%C3%A9+sc&uf=sc&faixa=a&ordem=-indice&pagina=2", "q=%E3%00", "q=http://[::1]:80/", "pagina=9223372036854775807", "%"} {
		f.Add(seed)
	}
	towns := &Snapshot{Rows: []*Row{{folded: "sao jose", squeezed: "saojose"}, {folded: "vila", squeezed: "vila"}}}
	f.Fuzz(func(t *testing.T, raw string) {
		q, err := ParseQuery(raw)
		if err != nil {
			if _, ok := errors.AsType[*problem.Problem](err); !ok {
				t.Fatalf("%v is not fit to show", err)
			}
			return
		}
		if list := towns.List(q); len(list.Rows) > list.Total {
			t.Errorf("%d rows of %d", len(list.Rows), list.Total)
		}
		_, linked, _ := strings.Cut(q.Link("/", q.Page), "?")
		again, err := ParseQuery(linked)
		again.Search = q.Search // Decoding may trim a search further.
		if err != nil || again != q {
			t.Errorf("%+v links to %+v, %v", q, again, err)
		}
	})
}
