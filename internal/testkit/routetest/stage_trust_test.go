package routetest

import "github.com/damiera/damiera/internal/testkit/apptest"

var _ = stagePart(func(s *stage, owner, _ *apptest.Client) {
	p := s.RegisterAll("rated-a", "rated-b")
	game := s.OpenGames(owner.Tournament(JSON{"name": "Rated", "format": "round_robin"}, p["rated-a"], p["rated-b"]))[0]
	p.Mover(p.PlayFirst(game, 2)).Post("/games/"+game.ID+"/resign", nil).OK()
	s.things["rated-in-event"] = game.ID
})
