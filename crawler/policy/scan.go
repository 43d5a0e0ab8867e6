package policy

import "time"

// The full-site scan (P20).
const (
	// ScanAtOnce is the most pages that a scan has in flight.
	ScanAtOnce = 4
	// ScanTurn is how long a scan keeps its address block and its worker while others wait for them.
	ScanTurn = 10 * time.Second
	// ScanCleanBatches is how many batches in a row must go well before a scan speeds up.
	ScanCleanBatches = 3
	// ScanHour is when, in America/Sao_Paulo, the nightly scans start.
	ScanHour = 2
	// MaxFileBytes bounds a PDF, and a sitemap after decompression.
	MaxFileBytes = 50 << 20
)
