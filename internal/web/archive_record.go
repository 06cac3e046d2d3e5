package web

import (
	"html/template"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/damiera/damiera/internal/archive"
)

func init() {
	addRoutes(func(r router) { r.get("/games/:id/record", showRecord) })
	addFuncs(func(v *visit) template.FuncMap { return template.FuncMap{"recordClock": v.recordClock} })
}

// recordPage is a game stopped at one of its steps.
type recordPage struct {
	*archive.Record
	Current     *archive.Step
	Next, Last  int
	Orientation string
	OtherTags   []option
	askedSide   string
}

// Link is the address of a step. Those of the main line are numbered by ply.
func (p recordPage) Link(step int) string {
	name := "ply"
	if step > p.Last {
		name = "step"
	}
	return archiveAddress("", name, strconv.Itoa(step), "side", p.askedSide)
}

func showRecord(v *visit) error {
	record, err := v.app.Archive.Record(v.ctx, v.Param("id"))
	if err != nil {
		return err
	}
	page := recordPage{Record: record, Current: &record.Start, Last: len(record.Main.Steps), Orientation: "white"}
	wanted := v.form.number("step", min(v.form.number("ply", 0), page.Last))
	if v.form.err != nil {
		return v.form.err
	}
	// A link from the explorer names a position instead.
	if fen := v.form.text("fen"); fen != record.Start.FEN {
		wanted = max(wanted, 1+slices.IndexFunc(record.Main.Steps, func(step archive.Step) bool { return step.FEN == fen }))
	}
	for step := range record.Main.All() {
		if step.ID == wanted {
			page.Current = step
		}
	}
	page.Next = page.Current.ID
	for step := range record.Main.All() {
		if step.Parent == page.Current.ID {
			page.Next = step.ID
			break
		}
	}
	playedBlack := record.BlackCard != nil && record.BlackCard.ID == v.viewer.PlayerID
	if page.askedSide = v.form.text("side"); page.askedSide == "black" || page.askedSide == "" && playedBlack {
		page.Orientation = "black"
	}
	shown := []string{"White", "Black", "Event", "Date", "Site", "Round"}
	for _, name := range slices.Sorted(maps.Keys(record.Tags)) {
		if record.Collection != nil && !slices.Contains(shown, name) {
			page.OtherTags = append(page.OtherTags, option{name, record.Tags[name]})
		}
	}
	return v.render("archive_record", page)
}

func (v *visit) recordClock(seconds *int) string {
	if seconds == nil {
		return ""
	}
	return v.timeLeft(time.Duration(*seconds) * time.Second)
}
