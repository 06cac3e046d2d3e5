package fault

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// CheckLine accepts one line of text of least to most characters.
func CheckLine(field, text string, least, most int) error {
	return checkText(field, text, least, most, "")
}

// CheckText is CheckLine for text that may have line breaks and tabs.
func CheckText(field, text string, least, most int) error {
	return checkText(field, text, least, most, "\r\n\t")
}

func checkText(field, text string, least, most int, allowedControls string) error {
	isRefused := func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune(allowedControls, r) }
	length := utf8.RuneCountInString(text)
	switch {
	case !utf8.ValidString(text) || strings.ContainsFunc(text, isRefused):
		return Invalid(field, "bad_characters")
	case least > 0 && strings.TrimSpace(text) == "":
		return Invalid(field, "required")
	case length < least:
		return Invalid(field, "too_short", "Min", least)
	case length > most:
		return Invalid(field, "too_long", "Max", most)
	}
	return nil
}

// CheckRange accepts a number from least to most.
func CheckRange[N ~int | ~int64 | ~float64](field string, value, least, most N) error {
	if value >= least && value <= most {
		return nil
	}
	return Invalid(field, "out_of_range", "Min", least, "Max", most)
}

// CheckChoice accepts one of the given values.
func CheckChoice[S ~string](field string, value S, choices ...S) error {
	if slices.Contains(choices, value) {
		return nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return Invalid(field, "unknown_value", "Choices", strings.Join(names, ", "))
}
