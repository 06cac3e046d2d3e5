package boardreports

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

// signatureBytes keeps a card's QR code small.
const signatureBytes = 10

// tokenOf names a match and signs it. A board that is paired again has another match, and so another token.
func tokenOf(row *storage.Tournament, matchID string) string {
	signer := hmac.New(sha256.New, []byte(row.CardKey))
	signer.Write([]byte(matchID))
	return matchID + "-" + hex.EncodeToString(signer.Sum(nil)[:signatureBytes])
}

// CardAddress is what a board's card carries. Only organisers may be shown it.
type CardAddress struct {
	MatchID string `json:"match_id"`
	Token   string `json:"token"`
	Path    string `json:"path" doc:"That of the players' form, for the card's QR code."`
}

// AddressOf is the zero value for a match that takes no report.
func AddressOf(s *state.State, matchID string) CardAddress {
	if !takesReports(s, s.OfMatch(matchID)) {
		return CardAddress{}
	}
	token := tokenOf(s.Row, matchID)
	return CardAddress{MatchID: matchID, Token: token, Path: "/r/" + token}
}

// Addresses lists those of the boards that wait for a result.
func (s *Service) Addresses(ctx context.Context, actor auth.Actor, id string) ([]CardAddress, error) {
	snap, err := s.reading.ReadAsOrganiser(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	addresses := []CardAddress{}
	for _, p := range snap.OpenMatches() {
		if address := AddressOf(snap.State, p.MatchID); address.Token != "" {
			addresses = append(addresses, address)
		}
	}
	return addresses, nil
}

// matchOf returns the match that a token names. A forged token and a deleted match get one answer.
func matchOf(r storage.Reader, token string) (*storage.Match, error) {
	unknown := fault.NotFound("board_card")
	matchID, _, _ := strings.Cut(token, "-")
	m, err := r.Match(matchID)
	if fault.Is(err, "not_found") || err == nil && m.TournamentID == "" {
		return nil, unknown
	} else if err != nil {
		return nil, err
	}
	row, err := r.Tournament(m.TournamentID)
	if err == nil && !hmac.Equal([]byte(token), []byte(tokenOf(row, m.ID))) {
		return nil, unknown
	}
	return m, err
}
