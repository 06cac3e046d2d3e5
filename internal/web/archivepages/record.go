package archivepages

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/web/ui"
)

// recordPage is a game stopped at one of its steps.
type recordPage struct {
	*archive.Record
	Current     *archive.Step
	Next, Last  int
	Orientation string
	OtherTags   []ui.Option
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

func showRecord(v *ui.Visit) error {
	record, err := v.App.Archive.Record(v.Ctx, v.Param("id"))
	if err != nil {
		return err
	}
	page := recordPage{Record: record, Current: &record.Start, Last: len(record.Main.Steps), Orientation: "white"}
	wanted := v.Form.Number("step", min(v.Form.Number("ply", 0), page.Last))
	if v.Form.Err != nil {
		return v.Form.Err
	}
	// A link from the explorer names a position instead.
	if fen := v.Form.Text("fen"); fen != record.Start.FEN {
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
	playedBlack := record.BlackCard != nil && record.BlackCard.ID == v.Viewer.PlayerID
	if page.askedSide = v.Form.Text("side"); page.askedSide == "black" || page.askedSide == "" && playedBlack {
		page.Orientation = "black"
	}
	shown := []string{"White", "Black", "Event", "Date", "Site", "Round"}
	for _, name := range slices.Sorted(maps.Keys(record.Tags)) {
		if record.Collection != nil && !slices.Contains(shown, name) {
			page.OtherTags = append(page.OtherTags, ui.Option{Value: name, Label: record.Tags[name]})
		}
	}
	return v.Render("archive_record", page)
}

func recordClock(v *ui.Visit, seconds *int) string {
	if seconds == nil {
		return ""
	}
	return v.TimeLeft(time.Duration(*seconds) * time.Second)
}
