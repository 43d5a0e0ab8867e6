package panel

import (
	"context"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"obadi.com.br/obadi/app/internal/operate"
	"obadi.com.br/obadi/app/internal/store"
	"obadi.com.br/obadi/crawler/policy"
)

// restriction is one in force, with its target as a person knows it.
type restriction struct {
	store.Restriction
	name string
}

var kindNames = map[policy.RestrictionKind]string{
	policy.Suspension: "Suspensão", policy.Agreement: "Acordo", policy.Resting: "Descanso", policy.Pause: "Pausa",
}

func targetName(target policy.Target) string {
	if target == policy.Everything {
		return "toda a coleta"
	}
	return string(target)
}

// inForce lists the restrictions that keep accepts, newest first.
func (p *panel) inForce(ctx context.Context, keep func(store.Restriction) bool) ([]restriction, error) {
	stored, err := p.Store.Restrictions(ctx, p.Now())
	var list []restriction
	for i := len(stored) - 1; i >= 0; i-- {
		if r := stored[i]; keep(r) {
			list = append(list, restriction{r, p.nameOf(ctx, targetName(r.Target))})
		}
	}
	return list, err
}

// nameOf is a town's name for its code, and anything else as it is.
func (p *panel) nameOf(ctx context.Context, target string) string {
	if town, err := p.Store.Town(ctx, target); err == nil {
		return townName(town)
	}
	return target
}

func (r restriction) ends() string {
	if last := operate.LastDay(r.Restriction.Restriction); r.Kind == policy.Suspension && last != "" {
		return last.Label() + ", inclusive"
	}
	return moment(r.Until)
}

func (r restriction) pace() string {
	if r.Delay == 0 {
		return ""
	}
	return strings.Replace(strconv.FormatFloat(r.Delay.Seconds(), 'f', -1, 64), ".", ",", 1) + " s"
}

func (p *panel) restrictions(ctx context.Context, _ echo.Context) (view, error) {
	list, err := p.inForce(ctx, func(store.Restriction) bool { return true })
	return view{"Suspensões e acordos", restrictionsPage(list)}, err
}

func suspend(ctx context.Context, o operate.Operator, sent url.Values) (string, error) {
	r, err := o.Suspend(ctx, sent.Get("alvo"), strings.TrimSpace(sent.Get("ate")), sent.Get("motivo"))
	return "A coleta de " + string(r.Target) + " está suspensa. Uma visita em curso para em até " + span(policy.SuspensionEffect) + ".", err
}

func pause(ctx context.Context, o operate.Operator, sent url.Values) (string, error) {
	return "A coleta foi pausada. As visitas em curso param em até " + span(policy.SuspensionEffect) + ".", o.Pause(ctx, sent.Get("motivo"))
}

func resume(ctx context.Context, o operate.Operator, sent url.Values) (string, error) {
	resumed, err := o.Resume(ctx, sent.Get("alvo"), sent.Get("motivo"))
	done := "A coleta de " + string(resumed.Target) + " foi retomada."
	if resumed.Target == policy.Everything {
		done = "A coleta foi retomada. Suspensões, acordos e descansos continuam valendo."
	}
	for _, r := range resumed.Still {
		done += " Ainda vale: " + strings.ToLower(kindNames[r.Kind]) + " de " + targetName(r.Target) + "."
	}
	return done, err
}

func agree(ctx context.Context, o operate.Operator, sent url.Values) (string, error) {
	delay, err := parseSeconds(sent.Get("intervalo"))
	if err != nil {
		return "", &operate.Refusal{English: err.Error(), Portuguese: "Escreva o intervalo em segundos, como em 10 ou 2,5."}
	}
	r, err := o.Agree(ctx, sent.Get("alvo"), strings.TrimSpace(sent.Get("horario")), delay, sent.Get("motivo"))
	return "O acordo com " + string(r.Target) + " está registrado.", err
}

// parseSeconds reads 10, 2,5 or 10 s. Nothing typed is 0.
func parseSeconds(typed string) (time.Duration, error) {
	if typed = strings.TrimSpace(typed); typed == "" {
		return 0, nil
	}
	seconds := strings.Replace(strings.TrimSpace(strings.TrimSuffix(typed, "s")), ",", ".", 1)
	if _, err := strconv.ParseFloat(seconds, 64); err != nil {
		return 0, err
	}
	return time.ParseDuration(seconds + "s")
}

func endAgreement(ctx context.Context, o operate.Operator, sent url.Values) (string, error) {
	target, err := o.EndAgreement(ctx, sent.Get("alvo"), sent.Get("motivo"))
	return "O acordo com " + string(target) + " terminou.", err
}
