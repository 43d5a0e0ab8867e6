package store

import (
	"slices"

	"obadi.com.br/obadi/measurement"
)

// result is the town's result for a period. It is not Recorded where there is none.
func (f facts) result(period measurement.Period) Standing {
	s := Standing{Town: f.town, Recorded: true}
	stored, fault, retracted := f.stored[period], f.faults[period], f.retracted[period]
	switch {
	case stored != nil && (fault == nil || standsDespiteIncident(stored.State)):
		s.Summary, s.hasPages = *stored, true
		if stored.State == measurement.NotAuthorised {
			s.Summary.Block = blockDuring(f.refusals, period)
		}
	case stored != nil:
		// What the visit saw is dropped, since it would read as the site's fault.
		s.Summary = f.town.Blank(period, measurement.OurFault, measurement.Incident)
		s.Summary.URL, s.Summary.MeasuredAt, s.Summary.Incident = stored.URL, stored.MeasuredAt, fault
	case retracted != nil:
		s.Summary = f.town.Blank(period, measurement.OurFault, measurement.Retracted)
		s.Summary.Incident = fault
	case fault != nil && !f.keptOut(period):
		s.Summary = f.town.Blank(period, measurement.OurFault, measurement.Incident)
		s.Summary.Incident = fault
	default:
		return Standing{}
	}
	s.Summary.Retractions = retracted
	return s
}

func standsDespiteIncident(state measurement.State) bool {
	return state == measurement.Measured || state == measurement.NotAuthorised || state == measurement.Suspended
}

// keptOut reports whether the site's own wish explains why a period has no result.
func (f facts) keptOut(period measurement.Period) bool {
	last := min(f.today, measurement.DateOf(period.End()).Add(-1))
	return f.endedSuspended[period] ||
		slices.ContainsFunc(f.refusals, func(r Refusal) bool { return r.Since <= last && (r.Until == "" || r.Until > last) })
}

func (f facts) openBlock() *Refusal {
	if i := slices.IndexFunc(f.refusals, func(r Refusal) bool { return r.Until == "" }); i >= 0 {
		return &f.refusals[i]
	}
	return nil
}

// pending is the state of a town in the running quarter, results aside.
func (f facts) pending(period measurement.Period) Standing {
	summary := f.town.Blank(period, measurement.Waiting, measurement.NotYetVisited)
	switch block := f.openBlock(); {
	case block != nil:
		summary.State, summary.Reason = measurement.NotAuthorised, measurement.RobotsForbids
		summary.Block, summary.RobotsRule = &block.Block, &block.Rule
	case f.suspended:
		summary.State, summary.Reason = measurement.Suspended, measurement.OnRequest
	case f.town.URL == "":
		summary.State, summary.Reason = measurement.NoSite, measurement.NoAddress
	}
	summary.Retractions = f.retracted[period]
	return Standing{Town: f.town, Summary: summary}
}

func (f facts) current(period measurement.Period) Standing {
	latest := f.result(period)
	if !latest.Recorded && f.town.URL != "" {
		latest = f.result(period.Add(-1))
	}
	refused := latest.Summary.State == measurement.NotAuthorised
	switch block := f.openBlock(); {
	case block != nil && refused && latest.Summary.Period == period:
		latest.Summary.Block, latest.Summary.RobotsRule = &block.Block, &block.Rule
	// A refusal whose block has ended no longer describes the site.
	case block != nil, f.suspended, refused, !latest.Recorded:
		return f.pending(period)
	}
	latest.Summary.Name, latest.Summary.UF = measurement.Text(f.town.Name), measurement.Text(f.town.UF)
	return latest
}
