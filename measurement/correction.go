package measurement

import "time"

// IncidentLink points to the entry of the incident log that explains a result.
type IncidentLink struct {
	Title string `json:"titulo"`
	// Path is the incident's page on the portal.
	Path string `json:"endereco"`
}

// Retraction says that a result for the same town and period was withdrawn.
type Retraction struct {
	At     time.Time `json:"em"`
	Reason string    `json:"justificativa"`
}
