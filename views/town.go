package views

import (
	"fmt"
	"slices"

	"obadi.com.br/obadi/incidents"
	"obadi.com.br/obadi/measurement"
)

// TownPage is a town's state today, or its result for one quarter.
type TownPage struct {
	Frame  Frame
	Town   measurement.Municipality
	Result measurement.Measurement
	// Permanent marks a quarter's own page.
	Permanent bool
	// Period is the quarter that today falls in.
	Period measurement.Period
	// History is every result of the town, newest first.
	History []measurement.Summary
	// Incidents are those that name the town.
	Incidents []incidents.Incident
	// RobotName is the robot's name in robots.txt.
	RobotName string
}

func (p TownPage) head() head {
	title := townName(p.Result.Summary)
	if p.Permanent {
		title += ", " + p.Result.Period.Label()
	}
	return head{title: title, description: p.opening()}
}

// openings has each state's first sentence, with a place for the town's name.
var openings = map[measurement.State]string{
	measurement.NotAuthorised:    "O site de %s pediu para não ser lido pelo robô, e o Obadi respeita essa decisão.",
	measurement.RobotsUnreadable: "O site de %s não foi medido, porque o robô não conseguiu saber o que tem autorização para ler.",
	measurement.Unavailable:      "O site de %s não abriu para o robô, e por isso não foi medido.",
	measurement.Barred:           "Uma proteção do site de %s barrou o robô, e por isso não houve medição.",
	measurement.Moved:            "O endereço cadastrado para %s leva a outro site, que só será medido depois de conferido.",
	measurement.Inconclusive:     "A visita ao site de %s não reuniu o bastante para calcular um índice.",
	measurement.Suspended:        "O Obadi atendeu a um pedido para não visitar o site de %s.",
	measurement.OurFault:         "O site de %s ficou sem medição por uma falha do próprio Obadi.",
	measurement.Unconfirmed:      "O Obadi ainda não tem certeza de qual é o site da prefeitura de %s.",
	measurement.NoSite:           "%s ainda não tem um site no cadastro do Obadi, o que não quer dizer que a prefeitura não tenha um.",
	measurement.Waiting:          "O site de %s aguarda a visita do robô.",
}

// opening is the result in one sentence.
func (p TownPage) opening() string {
	r := p.Result
	if r.Index != nil {
		return fmt.Sprintf("No %s, o site de %s teve índice de acessibilidade %s em 100 e ficou na faixa %s.", r.Period.Label(), r.Name, decimal(*r.Index), r.Band)
	}
	if opening, ok := openings[r.State]; ok {
		return fmt.Sprintf(opening, r.Name)
	}
	return townName(r.Summary) + " está sem índice."
}

// archived reports whether the result shown is the one at its quarter's own address.
func (p TownPage) archived() bool {
	return slices.ContainsFunc(p.History, func(s measurement.Summary) bool {
		return s.Period == p.Result.Period && s.State == p.Result.State
	})
}

// showsSite withholds an address that may not be the city hall's.
func (p TownPage) showsSite() bool {
	r := p.Result
	return r.URL != "" && r.State != measurement.Unconfirmed && (p.Town.Confirmed || r.State != measurement.Waiting)
}
