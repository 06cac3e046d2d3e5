// Package players keeps and shows participants: their cards, profiles and ratings.
package players

import (
	"cmp"
	"math"

	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/rating"
)

// Card names a participant.
type Card struct {
	ID       string             `json:"id"`
	Username string             `json:"username" doc:"The unique handle."`
	Name     string             `json:"name" doc:"What to show: the username, or the name of a guest, computer or team."`
	Kind     storage.PlayerKind `json:"kind" enum:"account,guest,visitor,computer,deleted,team"`
	Bot      bool               `json:"bot"`
}

// CardOf returns a participant's card.
func CardOf(p *storage.Player) Card {
	return Card{ID: p.ID, Username: p.Handle, Name: cmp.Or(p.Name, p.Handle), Kind: p.Kind, Bot: p.Bot}
}

// Cards finds participants, and returns their cards by id.
func Cards(r storage.Reader, playerIDs ...string) (map[string]Card, error) {
	found, err := r.Players(playerIDs...)
	return CardsOf(found), err
}

// CardsOf shows participants that have been read already.
func CardsOf(byID map[string]*storage.Player) map[string]Card {
	cards := make(map[string]Card, len(byID))
	for id, player := range byID {
		cards[id] = CardOf(player)
	}
	return cards
}

// NewGuest returns a participant without an account, to be stored with Add.
func NewGuest(name string, now instant.Wall) *storage.Player {
	return &storage.Player{ID: ids.New(), Handle: "guest-" + ids.Random(10), Kind: storage.Guest, Name: name, CreatedAt: now}
}

// NewVisitor returns someone who plays before registering, to be stored with Add.
func NewVisitor(now instant.Wall) *storage.Player {
	return &storage.Player{ID: ids.New(), Handle: "guest-" + ids.Random(8), Kind: storage.Visitor, CreatedAt: now}
}

// NewTeam returns a team, to be stored with Add.
func NewTeam(name string, now instant.Wall) *storage.Player {
	return &storage.Player{ID: ids.New(), Handle: "team-" + ids.Random(10), Kind: storage.Team, Name: name, CreatedAt: now}
}

// Strength is a rating as it is shown.
type Strength struct {
	Rating      int  `json:"rating"`
	Provisional bool `json:"provisional"`
}

// StrengthOf rounds a stored rating. For nil it returns that of a newcomer.
func StrengthOf(stored *storage.Rating) Strength {
	r := rating.Initial()
	if stored != nil {
		r = stored.Rating
	}
	return Strength{Rating: int(math.Round(r.Value)), Provisional: r.Provisional()}
}
