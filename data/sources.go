package data

import "strings"

// Source is one of the public files behind the national list, pinned to one version.
type Source struct {
	// ID is what url_fonte says of an address that came from it.
	ID string
	// Name, Gives, Licence and Author are its credit, in Portuguese.
	Name, Gives, Licence, Author string
	// Address is its page, for people.
	Address string
	// Download is where the pinned version is, and File its name in a folder of copies.
	Download, File string
	SHA256         string
}

// Credits lists the sources of the national list.
func Credits() []Source {
	return []Source{
		Source{
			ID: "kelvins", File: "kelvins.csv", Name: "Municípios Brasileiros",
			Gives: "código, nome, estado, capital e coordenadas", Licence: "MIT", Author: "Kelvin S. do Prado",
			SHA256: "22bd03d004361329f69ddfa3f6c99cd53012aa53972a172e10b141288ad0b1fe",
		}.onGitHub("kelvins/municipios-brasileiros", "503e2f70bbf1b4b7ec0b1f68b09086ccc38fe861", "csv/municipios.csv"),
		Source{
			ID: "ibge", File: "ibge-populacao.json", Name: "Estimativas da População, tabela 6579",
			Gives: "população e nome oficial", Licence: "dados públicos, com crédito ao IBGE", Author: "IBGE (cópia guardada por Pablo Nora)",
			SHA256: "95d0e1e28e05e8180544f51489babfaed903586fdaa31afff40c0f0d4ff5fa99",
		}.onGitHub("pablonora/transparencia-eleitoral-municipios", "cb4cb42f70d68053bd4d358b96cc59193b251e08",
			"data/raw/ibge/estimativa_6579_2019-2025_brasil.json"),
		Source{
			ID: "souza-2026", File: "souza-2026.csv", Name: "Base amostral sobre acessibilidade de portais municipais",
			Gives: "endereços de sites, de 2026", Licence: "CC BY 4.0", Author: "Danilo Silva de Souza (UNIFAL-MG)",
			SHA256: "0861dc68a6f5eb1d40ddcb3bf28b348a33d5da3a65034af3bc3c4601eedd0763",
		}.onGitHub("DxDad/artigo-acessibilidade-portais-municipais", "e539092067d7ca416e86f713114a3af0e91d13d6",
			"dados/dados_operacionais/tcc_unifal_base_amostral_202607141823.csv"),
		Source{
			ID: "herrmann", File: "herrmann-2022.csv", Name: "Transparência e dados abertos no Brasil",
			Gives: "endereços de sites, de 2020 a 2022", Licence: "CC0", Author: "Augusto Herrmann",
			SHA256: "c3af16b34a6a666b500ee5b63cec8a1694b2b42341d66d0c4e6cd31d1e461cc3",
		}.onGitHub("augusto-herrmann/transparencia-dados-abertos-brasil", "6f3175632293f6a4676ea681636055d1eff445e4",
			"data/valid/brazilian-municipality-and-state-websites.csv"),
		Source{
			ID: "baldo-2019", File: "baldo-2019.csv", Name: "Sites das prefeituras brasileiras",
			Gives: "endereços de sites, de 2019", Licence: "MIT", Author: "Franklin Silveira Baldo",
			SHA256: "3fc842d337ea1def706c06a2f06509fed6225563213519a734b86f2f417c8dea",
		}.onGitHub("franklinbaldo/sites_prefeituras", "ef3f86ad7e96d4d8b14df82a586a09fdef850108", "sites_das_prefeituras_brasileiras.csv"),
	}
}

func (s Source) onGitHub(repository, commit, path string) Source {
	s.Address = "https://github.com/" + repository
	s.Download = strings.Join([]string{"https://raw.githubusercontent.com", repository, commit, path}, "/")
	return s
}
