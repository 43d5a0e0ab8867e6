package checks

import (
	_ "embed"
	"encoding/json"
	"fmt"
)

// ConformanceFigures says how `obadi check --all-rules` does on the W3C's approved ACT test cases.
type ConformanceFigures struct {
	// Cases is how many approved cases were run.
	Cases int `json:"cases"`
	// RulesRight counts the ACT rules, out of Rules, with no wrong answer at all.
	RulesRight int `json:"rules_right"`
	Rules      int `json:"rules"`
	// FailuresCaught counts the failing cases, out of Failures, that got a barrier under their rule.
	FailuresCaught int `json:"failures_caught"`
	Failures       int `json:"failures"`
	// FalseAlarms counts the other cases that got one.
	FalseAlarms int `json:"false_alarms"`
}

//go:embed conformance.json
var conformanceJSON []byte

// Conformance returns the figures of `make conformance`, which fails when they are stale.
func Conformance() ConformanceFigures {
	var figures ConformanceFigures
	if err := json.Unmarshal(conformanceJSON, &figures); err != nil {
		panic(fmt.Sprintf("the embedded conformance figures are malformed: %v", err))
	}
	return figures
}
