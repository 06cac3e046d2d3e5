package sharepages

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/web/diagram"
	"github.com/damiera/damiera/internal/web/playpages"
	"github.com/damiera/damiera/internal/web/ui"
)

const picturesKept = 256

// pictures draws the positions of link previews. It keeps them by what they show, so none goes stale.
type pictures struct{ kept *lru.Cache[scene, []byte] }

type scene struct{ variant, fen, lastMove string }

func newPictures() pictures {
	kept, _ := lru.New[scene, []byte](picturesKept) // It fails only on a size below 1.
	return pictures{kept}
}

func (p pictures) showGame(v *ui.Visit) error {
	game, err := v.App.Play.Game(v.Ctx, v.Param("id"))
	if fault.Is(err, "not_found") {
		return p.showImported(v)
	} else if err != nil {
		return err
	}
	shown := scene{variant: game.Variant, fen: game.FEN}
	if game.LastMove != nil {
		shown.lastMove = *game.LastMove
	}
	// A cache must ask each time, since the game may move on or become private.
	return p.send(v, shown, "no-cache")
}

func (p pictures) showImported(v *ui.Visit) error {
	record, err := v.App.Archive.Record(v.Ctx, v.Param("id"))
	if err != nil {
		return err
	}
	last := record.Start
	if steps := record.Main.Steps; len(steps) > 0 {
		last = steps[len(steps)-1]
	}
	return p.send(v, scene{variant: record.Variant, fen: last.FEN, lastMove: last.Move}, "no-cache")
}

func (p pictures) showStart(v *ui.Visit) error {
	variant, err := engine.ParseVariant(v.Param("variant"))
	if err != nil {
		return fault.NotFound("page")
	}
	return p.send(v, scene{variant: variant.String(), fen: variant.Start().FEN()}, "public, max-age=86400")
}

func (p pictures) send(v *ui.Visit, shown scene, caching string) (err error) {
	picture, found := p.kept.Get(shown)
	if !found {
		if picture, err = shown.draw(); err != nil {
			return err
		}
		p.kept.Add(shown, picture)
	}
	header := v.Response().Header()
	header.Set("Content-Type", "image/png")
	header.Set("Cache-Control", caching)
	header.Set("ETag", fmt.Sprintf(`"%.8x"`, sha256.Sum256(picture)))
	http.ServeContent(v.Response(), v.Request(), "", time.Time{}, bytes.NewReader(picture))
	return nil
}

func (s scene) draw() ([]byte, error) {
	variant, err := engine.ParseVariant(s.variant)
	if err != nil {
		return nil, err
	}
	position, err := engine.ParseFEN(variant, s.fen)
	if err != nil {
		return nil, err
	}
	var picture bytes.Buffer
	err = diagram.Diagram{Position: position, Marked: playpages.SquaresOf(variant, s.lastMove)}.WritePNG(&picture)
	return picture.Bytes(), err
}
