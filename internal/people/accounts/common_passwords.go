package accounts

import (
	"slices"
	"strings"

	"github.com/trustelem/zxcvbn/frequency"

	"github.com/damiera/damiera/internal/platform/fault"
)

// CheckUncommon refuses a new password that anyone would try first: one of the
// 30,000 commonest, one character repeated, or an obvious word with digits after it.
// The pages ask it. The API does not, since released programs may send any password.
func CheckUncommon(field, password, username string) error {
	if checkPassword(field, password) != nil {
		return nil // That is the plainer reason, and the act gives it.
	}
	password = strings.ToLower(normalise(password))
	stem := func(word string) string { return strings.TrimRight(word, "0123456789!?.") }
	obvious := []string{"password", "damiera", "dama", stem(strings.ToLower(username))}
	if slices.Contains(frequency.FrequencyLists["passwords"], password) ||
		stem(password) != "" && slices.Contains(obvious, stem(password)) ||
		len(slices.Compact([]rune(password))) == 1 {
		return fault.Invalid(field, "common_password")
	}
	return nil
}
