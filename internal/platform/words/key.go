package words

import "strings"

// Key is equal for two names that differ only in case, accents, spacing or the shape of an apostrophe.
func Key(name string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(Fold(name), "’", "'")), " ")
}
