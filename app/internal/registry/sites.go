package registry

// siteSource says how to read a source of addresses.
type siteSource struct {
	id, codeHeader string
	// only holds the values that a row must have, by header.
	only map[string]string
}

// siteSources is in order of trust: Souza's is the freshest, and where the other
// two disagree Baldo's is right more often.
var siteSources = []siteSource{
	{id: "souza-2026", codeHeader: "codigo_municipio_completo"},
	{id: "baldo-2019", codeHeader: "codigo_ibge"},
	{id: "herrmann", codeHeader: "municipality_code", only: map[string]string{"sphere": "municipal", "branch": "executive"}},
}
