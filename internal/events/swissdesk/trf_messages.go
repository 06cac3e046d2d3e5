package swissdesk

import (
	"errors"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/swiss"
	"github.com/damiera/damiera/tournament/trf"
)

// maxQuoted is the most characters of a file that a message repeats.
const maxQuoted = 60

// A trfCause is translated by the text "trf.KEY", whose placeholders are A, B, C and so on.
type trfCause struct{ *swiss.Reason }

func (c trfCause) Message(lang i18n.Language) string {
	var args []any
	for i, arg := range c.Args {
		switch value := arg.(type) {
		case *swiss.Reason:
			arg = trfCause{value}
		case swiss.Points:
			arg = events.Decimal(lang, value.Float())
		case string:
			if runes := []rune(value); len(runes) > maxQuoted {
				arg = string(runes[:maxQuoted]) + "…"
			}
		}
		args = append(args, string(rune('A'+i)), arg)
	}
	return lang.T("trf."+c.Key, args...)
}

func trfFault(err error) error {
	if bad, ok := errors.AsType[*trf.Error](err); ok {
		refusal := fault.Invalid("file", "bad_trf", "Line", bad.Line, "Cause", trfCause{bad.Reason})
		if bad.Reason != nil {
			refusal.Key = "swiss.trf." + string(bad.Kind)
		}
		return refusal.With("line", bad.Line).With("problem", string(bad.Kind))
	}
	if reason, ok := errors.AsType[*swiss.Reason](err); ok {
		return fault.Invalid("file", "trf_unfit", "Cause", trfCause{reason})
	}
	if bad, ok := errors.AsType[*tournament.SettingError](err); ok {
		refusal := fault.Invalid("file", "trf_unfit", "Cause", events.SettingFault(bad))
		refusal.Key = "swiss.trf.setting"
		return refusal
	}
	return err
}

func trfWarnings(file *trf.File, lang i18n.Language) (warnings []events.Warning) {
	for _, w := range file.Warnings {
		message := lang.T("swiss.trf.warning", "Cause", trfCause{w.Reason})
		warnings = append(warnings, events.Warning{Code: string(w.Kind), Line: w.Line, Message: message})
	}
	if s := file.Event.Scoring; s.ForfeitWinShort != 0 || s.FullByeShort != 0 {
		warnings = append(warnings, events.Warning{Code: "other_points", Message: lang.T("swiss.trf.other_points")})
	}
	return warnings
}
