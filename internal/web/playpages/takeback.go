package playpages

import (
	"slices"

	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/ui"
)

func readSeen(form *ui.Form) (play.GameSeen, error) {
	seen := play.GameSeen{Ply: form.Number("ply", -1), Takebacks: form.Number("takebacks", 0)}
	return seen, form.Err
}

func offerTakeback(v *ui.Visit, id string) (*play.Game, error) {
	seen, err := readSeen(v.Form)
	if err != nil {
		return nil, err
	}
	return v.App.Play.OfferTakeback(v.Ctx, v.Viewer, id, seen)
}

func answerTakeback(v *ui.Visit, id string) (*play.Game, error) {
	seen, err := readSeen(v.Form)
	if err != nil {
		return nil, err
	}
	return v.App.Play.AnswerTakeback(v.Ctx, v.Viewer, id, seen, v.Form.Checked("accept"))
}

// CanTakeBack reports whether the viewer, a player, could ask for a takeback now.
func (p gamePage) CanTakeBack() bool { return slices.Contains(p.MayTakeBack, p.Mine.Colour) }

// AgainstComputer reports whether the viewer, a player, has a computer as opponent.
func (p gamePage) AgainstComputer() bool { return p.Theirs.Kind == storage.Computer }
