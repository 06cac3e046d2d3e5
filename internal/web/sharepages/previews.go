package sharepages

import (
	"fmt"
	"strings"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

const maxDescription = 200

// eventOfPage is the tournament that a page's data embeds, or nil.
func eventOfPage(data any) *eventpages.EventPage {
	if page, ofEvent := data.(interface{ Page() eventpages.EventPage }); ofEvent {
		return new(page.Page())
	}
	return nil
}

// previewPath is the page's address without its query, which may hold an invitation's code.
// It is empty for the answer to a form, which has no address to share.
func previewPath(v *ui.Visit) string {
	if v.Posted() {
		return ""
	}
	return v.Request().URL.EscapedPath()
}

// shortened is what someone typed, as one line that a preview has room for.
func shortened(text string) string {
	line := []rune(strings.Join(strings.Fields(text), " "))
	if len(line) > maxDescription {
		line = append(line[:maxDescription-1], '…')
	}
	return string(line)
}

func startPicture(variant any) string { return fmt.Sprint("/rules/", variant, "/picture.png") }

// gamePicture has another address after each move, because other sites keep a picture by its address.
func gamePicture(id string, ply int) string {
	return fmt.Sprintf("/games/%s/picture.png?v=%d", id, ply)
}

// matchPicture is that of the match's latest game.
func matchPicture(m *play.Match) string {
	if len(m.Games) == 0 {
		return startPicture(m.Rules.Variant)
	}
	return fmt.Sprintf("/games/%s/picture.png?v=m%d", m.Games[len(m.Games)-1], m.Version)
}
