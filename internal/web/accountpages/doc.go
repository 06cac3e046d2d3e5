// Package accountpages holds only tests: those of the pages for recovery, personal data and administration.
package accountpages
