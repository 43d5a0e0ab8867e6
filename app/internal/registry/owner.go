package registry

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/data/text"
	"obadi.com.br/obadi/measurement"
)

// Why an address is somebody else's.
const (
	archiveCopy = "cópia de arquivo"
	otherState  = "outro estado"
	otherTown   = "nome de outro município"
	otherBody   = "outro órgão"
)

var (
	// An archive puts the original address inside its own.
	embedsAddress = regexp.MustCompile(`^/.*https?:/`)
	stateDomain   = regexp.MustCompile(`(?:^|\.)([a-z]{2})\.gov\.br$`)
	otherBranch   = regexp.MustCompile(`\.(leg|jus|mp|def|tc)\.br$`)
	// A council, a pension fund, a water company, a court of accounts, an assembly, or the state's own portals.
	bodyName       = regexp.MustCompile(`^(cm|camara|prev|iprev|saae|samae|tce|tcm|assembleia)|prev$|^(al[a-z]{2}|transparencia|governo)$`)
	cityHallPrefix = regexp.MustCompile(`^(prefeitura(municipal)?(d[eoa])?|municipio(de)?|portal|pm)`)
)

// gazetteer holds the squeezed names of each state's towns.
type gazetteer map[string][]string

func newGazetteer(towns []measurement.Municipality) gazetteer {
	g := gazetteer{}
	for _, t := range towns {
		g[t.UF] = append(g[t.UF], text.Squeeze(t.Name))
	}
	return g
}

// somebodyElses says why, by its name alone, an address is plainly not the town's, or "".
func (g gazetteer) somebodyElses(town measurement.Municipality, site string) string {
	u, _ := url.Parse(site) // It came from ParseSite.
	host, name := policy.Domain(u.Hostname()), text.Squeeze(town.Name)
	uf, _ := measurement.FindUF(town.UF)
	state, owner := stateDomain.FindStringSubmatch(host), ownerOf(host)
	labels := strings.Split(host, ".")
	inHost := func(match func(string) bool) bool { return anyForm(labels, uf, match) }
	isOwn := func(word string) bool { return word == name }
	isOthers := func(word string) bool { return word != name && slices.Contains(g[town.UF], word) }
	fits := func(word string) bool { return abbreviates(word, name) || strings.Contains(word, name) }
	// A long abbreviation fits few names by chance.
	fitsOthers := func(word string) bool {
		return len(word) >= 12 && slices.ContainsFunc(g[town.UF], func(other string) bool { return abbreviates(word, other) })
	}
	switch {
	case embedsAddress.MatchString(u.Path):
		return archiveCopy
	case state != nil && !strings.EqualFold(state[1], town.UF) && isUF(state[1]):
		return otherState
	// The state's name may be a small namesake's address, but a capital of that name lives elsewhere.
	case otherBranch.MatchString(host), state != nil && owner == text.Squeeze(uf.Name) && (owner != name || town.Capital):
		return otherBody
	case inHost(isOwn):
		return ""
	case inHost(isOthers):
		return otherTown
	case inHost(fits):
		return ""
	case inHost(fitsOthers), anyForm(strings.Split(u.Path, "/"), uf, isOthers):
		return otherTown
	case strings.HasSuffix(host, ".gov.br") && bodyName.MatchString(owner):
		return otherBody
	}
	return ""
}

func isUF(s string) bool {
	_, ok := measurement.FindUF(s)
	return ok
}

// anyForm tries each word as it is, and less the "prefeitura" before and the state after that towns add to their names.
func anyForm(words []string, uf measurement.UF, match func(string) bool) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		word = text.Squeeze(word)
		bare := cityHallPrefix.ReplaceAllString(word, "")
		if state := strings.ToLower(uf.Abbreviation); word != state {
			return match(word) || match(bare) || match(strings.TrimSuffix(bare, state))
		}
		return false
	})
}

// abbreviates reports whether short begins as name does and takes its other letters from it, in order.
func abbreviates(short, name string) bool {
	if short == "" || name == "" || short[0] != name[0] || slices.Contains([]string{"br", "gov", "com", "org", "net"}, short) {
		return false
	}
	for _, letter := range short {
		var found bool
		if _, name, found = strings.Cut(name, string(letter)); !found {
			return false
		}
	}
	return true
}

// ownerOf is the label that somebody registered: "vila" in portal.vila.sc.gov.br.
func ownerOf(host string) string {
	domain, _ := publicsuffix.EffectiveTLDPlusOne(host)
	owner, _, _ := strings.Cut(domain, ".")
	return owner
}

// onSupplier reports whether an address is under a company's domain, where it is more often a transparency portal than the site.
func onSupplier(town measurement.Municipality, site string) bool {
	host, name := hostOf(site), text.Squeeze(town.Name)
	uf, _ := measurement.FindUF(town.UF)
	return !strings.HasSuffix(host, ".gov.br") &&
		!anyForm([]string{ownerOf(host)}, uf, func(word string) bool { return abbreviates(word, name) })
}

// hostOf is a site's host less its www, or "".
func hostOf(site string) string {
	u, err := url.Parse(site)
	if err != nil {
		return ""
	}
	return policy.Domain(u.Hostname())
}
