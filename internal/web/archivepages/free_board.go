package archivepages

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/web/ui"
)

// freeBoardPage is a line of moves being tried, stopped at one of them.
type freeBoardPage struct {
	*archive.Board // at the ply shown
	Line           archive.Line
	Current        *archive.Step
	Last           int
	Filter         archive.Filter
	Explorer       *archive.Exploration
	Within         *archive.Collection
	Orientation    string
	SettingUp      bool
	// StartFEN is empty for the usual start.
	StartFEN string
	Moves    []string
}

// Link is the address of a ply of the line.
func (p freeBoardPage) Link(ply int) string {
	if ply >= p.Last {
		return p.address(p.Moves, "")
	}
	return p.address(p.Moves, fmt.Sprint(ply))
}

// After is the address that follows a move. The rest of the line stays if the move is its next.
func (p freeBoardPage) After(move string) string {
	ply := p.Current.ID
	if ply < p.Last && p.Moves[ply] == move {
		return p.Link(ply + 1)
	}
	return p.address(append(slices.Clone(p.Moves[:ply]), move), "")
}

// In is the address of the position shown under a variant's rules. The usual
// start becomes that variant's own, in which the other side may move first, and so
// does any position on a board of another size.
func (p freeBoardPage) In(variant string) string {
	if variant == p.Variant {
		return p.Link(p.Current.ID)
	}
	from, _ := engine.ParseVariant(p.Variant)
	if to, _ := engine.ParseVariant(variant); to.BoardSize() != from.BoardSize() {
		p.StartFEN = ""
	} else if p.Current.ID > 0 {
		p.StartFEN = p.FEN
	}
	return p.addressIn(variant, nil, "")
}

func (p freeBoardPage) address(moves []string, ply string) string {
	return p.addressIn(p.Variant, moves, ply)
}

func (p freeBoardPage) addressIn(variant string, moves []string, ply string) string {
	side := strings.TrimPrefix(p.Orientation, "white")
	return archiveAddress("/board", "variant", variant, "fen", p.StartFEN, "moves", strings.Join(moves, ","), "ply", ply,
		"side", side, "player", p.Filter.Player, "color", p.Filter.Color, "source", p.Filter.Source,
		"collection", p.Filter.Collection)
}

func showFreeBoard(v *ui.Visit) error {
	trial := archive.Trial{Variant: v.Form.Text("variant"), FEN: v.Form.Text("fen"), Moves: v.Form.Text("moves")}
	page, err := readFreeBoard(v, trial, readFilter(v.Form))
	if err == nil {
		return v.Render("archive_board", page)
	}
	return v.Refuse(err, func(v *ui.Visit) error {
		// What was typed stays in the form, beside the nearest board that can be shown.
		for _, fallback := range []archive.Trial{{Variant: trial.Variant, FEN: trial.FEN}, {Variant: trial.Variant}, {}} {
			if page, err = readFreeBoard(v, fallback, archive.Filter{}); err == nil {
				page.SettingUp = true
				return v.Render("archive_board", page)
			}
		}
		return err
	})
}

func readFreeBoard(v *ui.Visit, trial archive.Trial, asked archive.Filter) (page freeBoardPage, err error) {
	whole, err := archive.Try(trial)
	if err != nil {
		return page, err
	}
	page.Line, page.Last, page.Current, page.Orientation = whole.Main, len(whole.Main.Steps), &whole.Start, "white"
	for _, step := range whole.Main.Steps {
		page.Moves = append(page.Moves, step.Move)
	}
	if ply := min(v.Form.Number("ply", page.Last), page.Last); ply > 0 {
		page.Current = &whole.Main.Steps[ply-1]
	}
	if trial.FEN != "" {
		page.StartFEN = whole.Start.FEN
	}
	page.SettingUp = v.Form.Text("setup") != ""
	if v.Form.Text("side") == "black" {
		page.Orientation = "black"
	}
	if page.Board, err = archive.Try(archive.Trial{Variant: whole.Variant, FEN: page.Current.FEN}); err != nil {
		return page, err
	}
	page.Filter = archive.Filter{
		Variant: page.Variant, FEN: page.FEN,
		Player: asked.Player, Color: asked.Color, Source: asked.Source, Collection: asked.Collection,
	}
	if asked.Collection != "" {
		if page.Within, err = v.App.Archive.Collection(v.Ctx, asked.Collection); err != nil {
			return page, err
		}
	}
	page.Explorer, err = v.App.Archive.Explore(v.Ctx, page.Filter)
	return page, err
}

// explorerShare is one part of the bar that shows how games ended, in percent.
type explorerShare struct {
	Name                 string
	Start, Width, Middle float64
	Percent              int
}

func explorerShares(tally archive.Tally) (shares []explorerShare) {
	start := 0.0
	for i, share := range []float64{tally.WhiteShare, tally.DrawShare, tally.BlackShare} {
		if width := math.Round(1000*share) / 10; share > 0 {
			name := [...]string{"white", "draw", "black"}[i]
			shares = append(shares, explorerShare{name, start, width, start + width/2, int(math.Round(100 * share))})
			start += width
		}
	}
	return shares
}
