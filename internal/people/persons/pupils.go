package persons

import (
	"strings"

	"github.com/damiera/damiera/internal/storage"
)

// PupilName is how the account of a class is shown: as a minor, whatever their year of birth. Class
// lists often begin with the surname, so it is empty, for the username, unless the first name is known.
func PupilName(d Details, discreet bool) string {
	switch {
	case !discreet:
		return d.Name
	case d.FirstName == "" || !strings.Contains(d.Name, d.FirstName):
		return ""
	}
	return shortName(&storage.Person{Name: d.Name, FirstName: d.FirstName})
}
