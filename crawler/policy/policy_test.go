package policy

import (
	"fmt"
	"net/netip"
	"testing"
)

func TestP1DefaultIdentity(t *testing.T) {
	id := DefaultIdentity()
	if got := id.UserAgent(); got != "ObadiBot/0.1.1 (+https://www.obadi.com.br/robo)" {
		t.Errorf("User-Agent = %q", got)
	}
	if err := id.Validate(); err != nil {
		t.Error(err)
	}
}

func TestP1NoIdentityPosesAsABrowser(t *testing.T) {
	for _, id := range []Identity{
		{Name: "Mozilla", Page: "https://a.test/", Contact: "a@a.test"},
		{Name: "Edge", Page: "https://a.test/", Contact: "a@a.test"},
		{Name: "Robo/5.0", Page: "https://a.test/", Contact: "a@a.test"},
		{Name: "Robo", Page: "https://a.test/Chrome/120", Contact: "a@a.test"},
		{Name: "Robo", Page: "https://a.test/) x (", Contact: "a@a.test"},
		{Name: "Robo", Page: "https://a.test/\r\nCookie:x", Contact: "a@a.test"},
		{Name: "Robo", Page: "https://a.test/", Contact: "nobody"},
	} {
		if id.Validate() == nil {
			t.Errorf("%+v was accepted", id)
		}
	}
	if err := (Identity{Name: "CooperativaBot", Page: "https://a.test/operacao", Contact: "a@a.test"}).Validate(); err != nil {
		t.Error(err)
	}
}

func TestP10Blocks(t *testing.T) {
	var addrs []netip.Addr
	for _, s := range []string{"2001:db8:1:ffff::1", "192.0.2.200", "::ffff:192.0.2.1", "192.0.3.1", "2001:db8:1::2"} {
		addrs = append(addrs, netip.MustParseAddr(s))
	}
	if got := fmt.Sprint(BlocksOf(addrs)); got != "[192.0.2.0/24 192.0.3.0/24 2001:db8:1::/48]" {
		t.Errorf("blocks = %s", got)
	}
}
