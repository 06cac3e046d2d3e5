package computer_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/play/computer"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestAMistakeIsRetriedWithAnyMoveAboutAsGoodAsTheBest(t *testing.T) {
	site := apptest.New(t)
	players := site.RegisterAll("first", "second")
	path, player := finish(players, gift...), players["first"]
	retry := func(ply int, move string) *apptest.Response {
		return player.Get(fmt.Sprintf("%sretry?ply=%d&move=%s", strings.TrimSuffix(path, "analysis"), ply, move))
	}
	retry(8, "14-11").Refused(http.StatusConflict, "not_a_mistake")
	player.Post(path, nil).Want(http.StatusAccepted)
	site.Settle()
	retry(0, "22-18").Refused(http.StatusConflict, "not_a_mistake")
	retry(8, "1-32").Refused(http.StatusUnprocessableEntity, "illegal_move")

	marked := apptest.As[computer.Analysis](player.Get(path).OK()).Positions[8]
	position, err := engine.ParseFEN(engine.Italian, marked.FEN)
	if err != nil {
		t.Fatal(err)
	}
	verdicts := map[string]computer.Retry{}
	for _, move := range position.LegalMoves() {
		verdict := apptest.As[computer.Retry](retry(8, move.String()).OK())
		verdicts[verdict.Move] = verdict
	}
	if again := verdicts["14-11"]; again.Good || *again.Reply != "7x14" || !verdicts[marked.Line[0]].Good || verdicts["26-22"].Good {
		t.Errorf("verdicts = %+v", verdicts)
	}

	// The same position in a game in progress gets no search.
	begin(players, JSON{}, gift[:8]...)
	for move := range verdicts {
		if move != "14-11" && move != marked.Line[0] {
			retry(8, move).Refused(http.StatusConflict, "position_in_play")
		}
	}

	// Black gave a man away for nothing, and had several sound moves.
	path = finish(players, "22-18", "9-13", "18x9")
	player.Post(path, nil).Want(http.StatusAccepted)
	site.Settle()
	for _, move := range []string{"10-13", "11-15"} {
		if verdict := apptest.As[computer.Retry](retry(1, move).OK()); !verdict.Good {
			t.Errorf("got %+v", verdict)
		}
	}
}
