package events

import (
	"strconv"

	"github.com/damiera/damiera/internal/people/lists"
	"github.com/damiera/damiera/internal/platform/i18n"
)

// File is a download.
type File struct {
	Name, ContentType string
	Body              []byte
}

// Decimal writes a number in full, with the language's decimal mark.
func Decimal(lang i18n.Language, value float64) string {
	return lang.Decimal(strconv.FormatFloat(value, 'f', -1, 64))
}

// Warning is something in a file that its sender should check.
type Warning = lists.Warning
