package noticepages

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// typeSize is what an A4 sheet holds between its title and its QR code, as 58-notices.css sets it.
type typeSize struct {
	class                                         string
	lines, letters, factLetters, timetableColumns int
}

// typeSizes has the largest first.
var typeSizes = []typeSize{
	{class: "roomy", lines: 28, letters: 78, factLetters: 60, timetableColumns: 2},
	{class: "medium", lines: 35, letters: 90, factLetters: 70, timetableColumns: 2},
	{class: "dense", lines: 47, letters: 105, factLetters: 84, timetableColumns: 3},
}

// fixedLines are those of the facts that no organiser types.
const fixedLines = 6

type noticePage struct {
	eventpages.EventPage
	// Text is as much of the description as fits. Cut says that there is more.
	Text string
	Cut  bool
	// Size is the class of the largest type in which all fits, or else of the smallest.
	Size string
}

func showNotice(v *ui.Visit, e eventpages.EventPage) error {
	page := noticePage{EventPage: e}
	for _, size := range typeSizes {
		page.Size = size.class
		if page.Text, page.Cut = size.fit(e); !page.Cut && size.spareLines(e) >= 0 {
			break
		}
	}
	return v.Render("event_notice", page)
}

func linesOf(length, perLine int) int { return (length + perLine - 1) / perLine }

// spareLines are those left for the description.
func (size typeSize) spareLines(e eventpages.EventPage) int {
	hall := e.Plan.Hall
	lines := size.lines - fixedLines
	for _, fact := range []string{e.Place, hall.Venue, hall.RateOfPlay, hall.Fee, strings.Join(hall.Arbiters, ", ")} {
		lines -= linesOf(utf8.RuneCountInString(fact), size.factLetters)
	}
	if len(hall.Timetable) > 0 {
		lines -= 2 + linesOf(len(hall.Timetable), size.timetableColumns)
	}
	return lines
}

// fit cuts the description, between words, to the spare lines.
func (size typeSize) fit(e eventpages.EventPage) (text string, cut bool) {
	spare := size.spareLines(e)
	for paragraph := range strings.Lines(e.Description) {
		letters := []rune(strings.TrimSpace(paragraph))
		needed := max(1, linesOf(len(letters), size.letters))
		if needed > spare {
			fitting := string(letters[:max(0, spare)*size.letters])
			return strings.TrimSpace(text + fitting[:max(0, strings.LastIndexFunc(fitting, unicode.IsSpace))]), true
		}
		text, spare = text+paragraph, spare-needed
	}
	return text, false
}
