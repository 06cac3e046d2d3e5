package api

import (
	"bytes"
	"io"
	"net/http"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
)

// maxPlainMove is the longest body that is tried as a plain move.
const maxPlainMove = 256

// gameAfterMove leaves out what a move has not changed, which would be half of the busiest answer.
type gameAfterMove struct {
	*play.GameState
	Match *play.Match `json:"match,omitempty" doc:"Present once the game is over."`
}

func moveRoute(s *server) {
	move := playerAct("POST /games/{id}/moves", "move", "Make a move")
	move.hidesItself = true // Without a query for the game's own players.
	move.shortcut = s.answerPlainMove
	move.description = "Answers once the move is stored, with the game but not its list of moves. " +
		"Sending a stored move again changes nothing, so retrying is safe. " +
		"A refusal is not_your_turn, stale_ply, game_paused or game_over (409), or illegal_move or ambiguous_move (422), " +
		"which also carry rule, suggestions and legal_moves."
	handle(s, move, func(c *call, in *idWithBody[play.MoveRequest]) (*gameAfterMove, error) {
		return s.move(c, in.ID, in.Body)
	})
}

func (s *server) move(c *call, gameID string, request play.MoveRequest) (*gameAfterMove, error) {
	game, err := s.Play.Move(c, c.actor, gameID, request)
	if err != nil {
		return nil, err
	}
	after := &gameAfterMove{GameState: game}
	if game.Status.Over() {
		after.Match = game.Match
	}
	return after, nil
}

// answerPlainMove spares the busiest request the framework's reflection and its second
// parsing. It leaves any doubtful body to the framework, which words what is wrong with it.
func (s *server) answerPlainMove(c *call) (answered bool) {
	sent := c.echo.Request()
	if sent.ContentLength < 1 || sent.ContentLength > maxPlainMove {
		return false
	}
	body := make([]byte, sent.ContentLength)
	if _, err := io.ReadFull(sent.Body, body); err != nil {
		c.answer(nil, &fault.Error{Kind: fault.KindMalformed, Code: "malformed_request", Key: "error.incomplete_body"})
		return true
	}
	request, plain := plainMove(body)
	if !plain {
		sent.Body = io.NopCloser(bytes.NewReader(body))
		return false
	}
	c.answer(s.move(c, c.echo.Param("id"), request))
	return true
}

// answer writes a handler's result as the framework would.
func (c *call) answer(body any, err error) {
	status, mediaType := http.StatusOK, "application/json"
	if err != nil {
		problem := problemFor(c.echo, err)
		body, status, mediaType = problem, problem.Status, problem.ContentType(mediaType)
	}
	response := c.echo.Response()
	response.Header().Set("Content-Type", mediaType)
	response.WriteHeader(status)
	_ = jsonFormat.Marshal(response, body) // The caller has gone.
}

// plainMove reads a body that has a move's members and no other.
func plainMove(body []byte) (request play.MoveRequest, plain bool) {
	request.Ply = -1
	if unmarshal(body, &request) != nil || request.Ply < 0 || request.Move == "" {
		return request, false
	}
	members := 2
	if request.Takebacks != nil {
		members++
	}
	// Any other member would bring a colon of its own.
	return request, bytes.Count(body, []byte(":")) == members
}
