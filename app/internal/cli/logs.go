package cli

import (
	"log/slog"
)

// logFlags say how a command logs.
type logFlags struct {
	LogFormat string `group:"upkeep" enum:"text,json" default:"text" help:"The format of the log on standard error: text or json."`
	LogLevel  string `group:"upkeep" enum:"debug,info,warn,error" default:"info" help:"The least that is logged: debug, info, warn or error."`
}

func (f logFlags) logger(c *console) *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(f.LogLevel)) // The parser has checked it.
	options := &slog.HandlerOptions{Level: level}
	if f.LogFormat != "json" {
		return slog.New(slog.NewTextHandler(c.errOut, options))
	}
	c.jsonLog = slog.New(slog.NewJSONHandler(c.errOut, options))
	return c.jsonLog
}
