package checks

// Group is people whom a barrier shuts out.
type Group string

// The groups.
const (
	ScreenReader Group = "leitor_de_tela"
	Keyboard     Group = "teclado"
	LowVision    Group = "baixa_visao"
	Motor        Group = "mobilidade"
	Hearing      Group = "audicao"
	Cognitive    Group = "cognicao"
)

// Groups lists them in the order that the portal shows.
func Groups() []Group {
	return []Group{ScreenReader, Keyboard, LowVision, Motor, Hearing, Cognitive}
}

var groupLabels = map[Group]string{
	ScreenReader: "Quem usa leitor de tela",
	Keyboard:     "Quem navega pelo teclado",
	LowVision:    "Quem tem baixa visão ou daltonismo",
	Motor:        "Quem tem pouca precisão nas mãos ou usa comando de voz",
	Hearing:      "Quem é surdo ou ouve pouco",
	Cognitive:    "Quem tem dificuldade de leitura ou de atenção",
}

// Label is the group in Portuguese.
func (g Group) Label() string { return groupLabels[g] }
