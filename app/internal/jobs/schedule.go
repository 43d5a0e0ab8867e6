package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/go-co-op/gocron/v2"

	"obadi.com.br/obadi/measurement"
)

// roundEvery is how often the database is asked what is due. A new quarter, a
// new town or a lifted suspension is noticed within it.
const roundEvery = 10 * time.Second

// Job is something that the scheduler runs.
type Job struct {
	Name string
	// Every runs the job at that interval; otherwise Cron does, in America/Sao_Paulo.
	Every time.Duration
	Cron  string
	// AtStart runs it at once as well, to catch up after a stop.
	AtStart bool
	Run     func(context.Context) error
}

// Jobs is the table of what a crawler does unattended.
func (r *Runner) Jobs() []Job {
	return []Job{
		{Name: "round", Every: roundEvery, AtStart: true, Run: func(ctx context.Context) error {
			_, err := r.StartRound(ctx, Filter{}, r.logEvent("measurement"))
			return err
		}},
		{Name: "pulse", Cron: "7 * * * *", AtStart: true, Run: func(ctx context.Context) error {
			_, err := r.startPulse(ctx, Filter{}, true, r.logEvent("monthly check"))
			return err
		}},
		{Name: "scan", Every: roundEvery, AtStart: true, Run: r.startScans},
		{Name: "audit", Cron: "17 * * * *", AtStart: true, Run: r.audit},
		{Name: "heartbeat", Every: heartbeatEvery, AtStart: true, Run: r.beat},
		{Name: "evidence", Cron: "20 4 * * *", AtStart: true, Run: r.expireEvidence},
		{Name: "ledger", Cron: "25 4 * * *", AtStart: true, Run: r.expireLedger},
		{Name: "tidy", Cron: "30 4 * * *", AtStart: true, Run: r.tidy},
	}
}

func (r *Runner) tidy(context.Context) error {
	r.Crawler.Tidy()
	return nil
}

// Scheduler runs jobs until it is stopped.
type Scheduler struct {
	runner *Runner
	cron   gocron.Scheduler
	cancel context.CancelFunc
}

// Schedule starts running jobs.
func (r *Runner) Schedule(ctx context.Context, jobs []Job) (*Scheduler, error) {
	cron, err := gocron.NewScheduler(gocron.WithLocation(measurement.Zone()), gocron.WithStopTimeout(time.Minute))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	s := &Scheduler{runner: r, cron: cron, cancel: cancel}
	var scheduled []*scheduledJob
	for _, job := range jobs {
		when := gocron.CronJob(job.Cron, false)
		if job.Every > 0 {
			when = gocron.DurationJob(job.Every)
		}
		options := []gocron.JobOption{gocron.WithName(job.Name), gocron.WithSingletonMode(gocron.LimitModeReschedule)}
		if job.AtStart {
			options = append(options, gocron.WithStartAt(gocron.WithStartImmediately()))
		}
		entry := &scheduledJob{status: JobStatus{Name: job.Name}}
		task := gocron.NewTask(func() {
			if err := entry.track(ctx, job.Run); err != nil && ctx.Err() == nil {
				r.Log.Error("a scheduled job failed", "job", job.Name, "error", err)
			}
		})
		if entry.cron, err = cron.NewJob(when, task, options...); err != nil {
			return nil, errors.Join(err, s.Stop())
		}
		scheduled = append(scheduled, entry)
	}
	cron.Start()
	r.setScheduled(scheduled)
	return s, nil
}

// Stop ends the jobs and their visits, and returns when no browser is left.
func (s *Scheduler) Stop() error {
	s.runner.setScheduled(nil)
	s.cancel()
	err := s.cron.Shutdown()
	s.runner.Wait()
	return errors.Join(err, s.runner.setHeartbeat(context.Background(), ""))
}
