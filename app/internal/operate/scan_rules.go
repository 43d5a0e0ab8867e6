package operate

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"obadi.com.br/obadi/app/internal/scan"
	"obadi.com.br/obadi/app/internal/store"
	"obadi.com.br/obadi/app/internal/store/sitedb"
	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/data/text"
)

const (
	maxFrequencies = 200
	leastFrequency = time.Hour
	mostFrequency  = 366 * 24 * time.Hour
)

// SetFrequency has a page, or with under all below a path too, read again at an interval. An empty one removes the rule.
func (o Operator) SetFrequency(ctx context.Context, ibge, where string, under bool, every, reason string) error {
	why, err := o.reason(reason, false)
	if err != nil {
		return err
	}
	a, err := o.scanAgreement(ctx, ibge)
	if err != nil {
		return err
	}
	rule := store.Frequency{Exact: !under}
	if rule.Path, err = sitePath(a.Site, where); err != nil {
		return err
	}
	had := len(a.Frequencies)
	a.Frequencies = slices.DeleteFunc(a.Frequencies, func(f store.Frequency) bool { return f.Path == rule.Path && f.Exact == rule.Exact })
	switch every = strings.TrimSpace(every); {
	case every == "" && had == len(a.Frequencies):
		return moot("there is no such rule for "+rule.Path, "Não há essa regra para "+rule.Path+".")
	case every == "":
	case len(a.Frequencies) >= maxFrequencies:
		return refuse(fmt.Sprintf("a site may have %d rules", maxFrequencies), fmt.Sprintf("Um site pode ter até %d regras.", maxFrequencies))
	default:
		if rule.Every = parseInterval(every); rule.Every < leastFrequency || rule.Every > mostFrequency {
			return refuse(fmt.Sprintf("%q is not an interval from 1h to 366d, such as 12h or 7d", every), "Escreva um intervalo de 1 hora a 366 dias, como 12h ou 7d.")
		}
		a.Frequencies = append(a.Frequencies, rule)
	}
	if err := o.Store.Logging(o.Change("scan rule", strings.TrimSpace(a.IBGE+" "+rule.Path+" "+every), why)).PutScanAgreement(ctx, a); err != nil {
		return err
	}
	db, err := sitedb.Open(ctx, sitedb.Folder(o.Store.Dir(), a.IBGE))
	if err != nil {
		return err
	}
	return errors.Join(scan.Reschedule(db, a.Frequencies), db.Close())
}

var interval = regexp.MustCompile(`^(\d{1,4}) ?(d|dias?|days?|h|horas?|hours?)$`)

// parseInterval reads 12h or 7d, and gives 0 for what it cannot.
func parseInterval(typed string) time.Duration {
	parts := interval.FindStringSubmatch(strings.ToLower(typed))
	if parts == nil {
		d, _ := time.ParseDuration(typed)
		return d
	}
	n, _ := strconv.Atoi(parts[1]) // The pattern took only digits.
	if parts[2][0] == 'd' {
		n *= 24
	}
	return time.Duration(n) * time.Hour
}

var restricts = regexp.MustCompile(`(?im)(^|\r)\s*(disallow|crawl-delay)\s*:`)

// SetScanRobots gives a site's scan a robots.txt of the operator's own, or with an empty one takes it away.
func (o Operator) SetScanRobots(ctx context.Context, ibge string, file []byte, reason string) error {
	why, err := o.reason(reason, false)
	if err != nil {
		return err
	}
	a, err := o.scanAgreement(ctx, ibge)
	switch a.Robots = strings.TrimSpace(text.Decode(file)); {
	case err != nil:
		return err
	case len(file) > policy.RobotsMaxBytes:
		return refuse(fmt.Sprintf("the file is larger than %d KiB", policy.RobotsMaxBytes>>10), "O arquivo é grande demais.")
	case a.Robots != "" && !restricts.MatchString(a.Robots):
		return refuse("the file has no Disallow and no Crawl-delay line: it can only close paths or add a delay",
			"Falta uma linha Disallow ou Crawl-delay. Estas regras só fecham caminhos ou aumentam o intervalo.")
	}
	return o.Store.Logging(o.Change("scan robots", a.IBGE, why)).PutScanAgreement(ctx, a)
}

// sitePath reads a path, or an address on the site, and spells it as a browser would.
func sitePath(site, typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	address := typed
	if !strings.HasPrefix(typed, "/") && !strings.Contains(typed, "://") {
		address = "https://" + typed
	}
	u, err := url.Parse(address)
	if err != nil || typed == "" || strings.ContainsAny(typed, "*$") || (u.Host != "" && !policy.Target(scan.Domain(site)).Covers("", u.Hostname(), nil)) {
		return "", refuse(fmt.Sprintf("%q is neither a path, such as /noticias/, nor an address on %s; there are no wildcards", typed, scan.Domain(site)),
			fmt.Sprintf("Escreva um caminho, como /noticias/, ou um endereço de %s, sem curingas.", scan.Domain(site)))
	}
	u.RawQuery = strings.ReplaceAll(u.RawQuery, " ", "%20")
	return new(url.URL).ResolveReference(&url.URL{Path: "/" + strings.TrimPrefix(u.Path, "/"), RawPath: u.RawPath, RawQuery: u.RawQuery}).RequestURI(), nil
}

func sitePaths(site string, typed []string) ([]string, error) {
	var paths []string
	for _, one := range typed {
		path, err := sitePath(site, one)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}
