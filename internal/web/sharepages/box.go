package sharepages

import (
	"fmt"
	"html"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// shareable reports whether the page should offer to share its subject, which a stranger must be able to open.
// A script's copy of a page does not, since it is read only for its live regions.
func shareable(v *ui.Visit, subject storage.Subject, id string) (bool, error) {
	if v.Scripted() {
		return false, nil
	}
	_, err := v.App.DB.Read(v.Ctx).See(auth.Actor{}, subject, id)
	if fault.Is(err, "not_found") {
		return false, nil
	}
	return err == nil, err
}

// frame is a page that the share box offers to another site.
type frame struct {
	Kind, Path, Title string
	// MaxWidth and Height are in pixels.
	MaxWidth, Height int
}

func eventFrames(v *ui.Visit, e eventpages.EventPage) (frames []frame) {
	offer := func(kind string, maxWidth int) {
		frames = append(frames, frame{
			Kind: kind, Path: embedPath(v, e.Path+"/"+kind), Title: v.T("share."+kind) + " · " + e.Name, MaxWidth: maxWidth, Height: 480,
		})
	}
	offer("standings", 640)
	offer("pairings", 640)
	if e.Snapshot.HasTeams() {
		offer("encounters", 640)
		offer("board-tables", 640)
	}
	if e.Plan.BestOfClub() > 0 {
		offer("clubs", 640)
	}
	if e.HasBracket() {
		offer("bracket", 1200)
	}
	return frames
}

func gameFrames(v *ui.Visit, game *play.Game) []frame {
	title := game.WhitePlayer.Name + " – " + game.BlackPlayer.Name
	return []frame{{Kind: "game", Path: embedPath(v, "/games/"+game.ID), Title: title, MaxWidth: 400, Height: 520}}
}

func embedPath(v *ui.Visit, path string) string {
	return ui.EmbedPrefix + path + "?lang=" + v.Lang.Tag()
}

// frameCode is the HTML to paste into another site, as text.
func frameCode(f frame, address string) string {
	const code = `<iframe src="%s" title="%s" height="%d" style="width:100%%;max-width:%dpx;border:0" loading="lazy"></iframe>`
	return fmt.Sprintf(code, html.EscapeString(address), html.EscapeString(f.Title), f.Height, f.MaxWidth)
}
