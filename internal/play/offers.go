package play

import (
	"context"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/match"
)

// offerEveryPlies keeps offers, of either kind, from becoming a nuisance.
const offerEveryPlies = 6

// offer stores a game to which the player of c has added an offer, and tells their opponent.
func (s *Service) offer(tx *storage.Tx, g *storage.Game, c engine.Color, notice string) error {
	offerFrom := &g.WhiteOfferFrom
	if c == engine.Black {
		offerFrom = &g.BlackOfferFrom
	}
	if g.Ply < *offerFrom {
		return fault.Conflict("draw_offered_recently")
	}
	*offerFrom = g.Ply + offerEveryPlies
	if err := s.tell(tx, g, c.Opponent(), notice); err != nil {
		return err
	}
	return s.saveGame(tx, g)
}

// decline stores a game from which the player of c has removed an offer, and tells their opponent.
func (s *Service) decline(tx *storage.Tx, g *storage.Game, c engine.Color, offered, notice string) error {
	if err := s.dropNotices(tx, g, offered); err != nil {
		return err
	}
	if err := s.tell(tx, g, c.Opponent(), notice); err != nil {
		return err
	}
	return s.saveGame(tx, g)
}

// OfferDraw offers a draw, or accepts the opponent's offer. An offer lapses when the opponent moves.
func (s *Service) OfferDraw(ctx context.Context, actor auth.Actor, gameID string) (*Game, error) {
	return s.actInGame(ctx, actor, gameID, func(tx *storage.Tx, m *storage.Match, g *storage.Game, c engine.Color) error {
		switch g.DrawOffer {
		case c.Opponent().String():
			return s.endGame(tx, m, g, engine.Draw, ByAgreement)
		case c.String():
			return nil
		}
		g.DrawOffer = c.String()
		return s.offer(tx, g, c, drawOffered)
	})
}

// AnswerDraw accepts or declines the opponent's offer.
func (s *Service) AnswerDraw(ctx context.Context, actor auth.Actor, gameID string, accept bool) (*Game, error) {
	return s.actInGame(ctx, actor, gameID, func(tx *storage.Tx, m *storage.Match, g *storage.Game, c engine.Color) error {
		if g.DrawOffer != c.Opponent().String() {
			return fault.Conflict("no_draw_offer")
		}
		if accept {
			return s.endGame(tx, m, g, engine.Draw, ByAgreement)
		}
		g.DrawOffer = ""
		return s.decline(tx, g, c, drawOffered, "draw_declined")
	})
}

// Stoppable reports whether the players may agree to stop the match level.
func (m *Match) Stoppable() bool { return m.CurrentGame != nil && m.checkStop() == nil }

// checkStop refuses a match whose length others rely on, or in which a draw would hide a lead.
func (m *Match) checkStop() error {
	switch {
	case m.TournamentID != nil:
		return fault.Conflict("stop_in_tournament")
	case slices.ContainsFunc(m.Participants, func(p players.Card) bool { return p.Kind == storage.Computer }):
		return fault.Conflict("stop_against_computer")
	case m.Wins[m.Players[0]] != m.Wins[m.Players[1]]:
		return fault.Conflict("stop_not_level")
	}
	return nil
}

// stopOffer is the colour whose offer to stop the match stands, or "".
func stopOffer(g *storage.Game) string {
	if g.Status.Over() || g.Ply > g.StopOfferUntil {
		return ""
	}
	return g.StopOffer
}

// OfferStop offers to stop a level match as a draw, or accepts the opponent's offer. It
// names the game in play, and so the score. An offer lapses when the opponent moves.
func (s *Service) OfferStop(ctx context.Context, actor auth.Actor, gameID string) (*Game, error) {
	return s.actInGame(ctx, actor, gameID, func(tx *storage.Tx, m *storage.Match, g *storage.Game, c engine.Color) error {
		switch stopOffer(g) {
		case c.Opponent().String():
			return s.stop(tx, m, g)
		case c.String():
			return nil
		}
		views, err := MatchesOf(tx.Reader, []*storage.Match{m})
		if err != nil {
			return err
		}
		if err := views[0].checkStop(); err != nil {
			return err
		}
		g.StopOffer, g.StopOfferUntil = c.String(), g.Ply
		if g.Turn() == c {
			g.StopOfferUntil++
		}
		return s.offer(tx, g, c, stopOffered)
	})
}

// AnswerStop accepts or declines the opponent's offer to stop the match.
func (s *Service) AnswerStop(ctx context.Context, actor auth.Actor, gameID string, accept bool) (*Game, error) {
	return s.actInGame(ctx, actor, gameID, func(tx *storage.Tx, m *storage.Match, g *storage.Game, c engine.Color) error {
		if stopOffer(g) != c.Opponent().String() {
			return fault.Conflict("no_stop_offer")
		}
		if accept {
			return s.stop(tx, m, g)
		}
		g.StopOffer = ""
		return s.decline(tx, g, c, stopOffered, "stop_declined")
	})
}

// stop ends a level match. Its game counts as a draw only if both have moved in it,
// and a match without one game that counts has no result.
func (s *Service) stop(tx *storage.Tx, m *storage.Match, g *storage.Game) (err error) {
	switch {
	case hasMoved(g, engine.White) && hasMoved(g, engine.Black):
		err = s.scoreGame(tx, m, g, engine.Draw, ByAgreement)
	case g.Number == 1:
		return s.cancel(tx, m, g, ByAgreement)
	default:
		err = s.cancelGame(tx, g, ByAgreement)
	}
	if err != nil {
		return err
	}
	return s.endMatch(tx, m, match.Draw, ByAgreement)
}
