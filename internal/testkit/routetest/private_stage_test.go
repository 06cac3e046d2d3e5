package routetest

import (
	"maps"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

// insider is a further role: a member of the club who plays in its private event.
const insider = "insider"

// Each hidden name has a word to search for, and another that only a leak can bring.
const (
	eventProbe, eventWord = "quokka", "zebrafish"
	guestProbe, guestWord = "wombat", "xylophone"
	absentID              = "0000000000000000zz"
)

// hidden is a private event, as the things of a stage.
type hidden struct{ event, match, game, played, handle, schedule string }

// privateEvents are held by the stage's club and count for its series, one online and one in a room.
type privateEvents struct {
	online, room hidden
	// secrets are what no outsider may be told.
	secrets []string
}

func (s *stage) holdPrivateEvents() privateEvents {
	me := &apptest.Client{Site: s.Site, Token: s.callers[owner].token}
	p := s.RegisterAll(insider, "classmate")
	me.JoinClub(s.club(me), p[insider], p["classmate"])
	s.logIn(insider)
	s.WatchAs(me)
	plan := JSON{
		"name": eventProbe + " " + eventWord, "description": eventWord, "format": "round_robin",
		"visibility": "private", "club_id": s.club(me), "rules": JSON{"wins": 2},
	}
	schedule := me.Post("/schedules", JSON{
		"plan": plan, "first_start": s.DB.Estimate().Wall.Time().AddDate(0, 0, 2).Format("2006-01-02T15:04"), "time_zone": "UTC", "repeat": "weekly",
	}).Want(201).String("id")
	plan["series_id"] = s.things["series"]
	online := hidden{event: me.Tournament(plan, p[insider], p["classmate"]), handle: insider}
	first := s.OpenGames(online.event)[0]
	p.Mover(p.PlayFirst(first, 4)).Post("/games/"+first.ID+"/resign", nil).OK()
	online.match, online.played, online.game = first.MatchID, first.ID, s.Match(first.MatchID).Games[1]
	p[insider].Post("/matches/"+online.match+"/chat", JSON{"text": eventWord}).Want(201)

	plan["over_the_board"], plan["rules"] = true, JSON{}
	room := hidden{event: me.Post("/tournaments", plan).Want(201).String("id")}
	path := "/tournaments/" + room.event
	room.handle = me.Post(path+"/entrants", JSON{"name": guestProbe + " " + guestWord}).Want(201).String("player")
	me.Post(path+"/entrants", JSON{"username": s.things["members"]}).Want(201)
	me.Post(path+"/start", nil).OK()
	room.match = me.Get(path + "/matches").String("items.0.id")
	room.game = me.Post(path+"/matches/"+room.match+"/score-sheets", JSON{"outcome": "first", "moves": "22-18 10-14"}).Want(201).String("id")
	room.played = room.game
	me.Post(path+"/matches/"+room.match+"/result", JSON{"outcome": "first"}).OK()
	me.Do("PUT", "/series/"+s.things["ranking"]+"/events/"+room.event, nil).OK()
	online.schedule, room.schedule = schedule, schedule

	s.Settle()
	if err := s.Archive.Work(s.t.Context()); err != nil {
		s.t.Fatal(err)
	}
	return privateEvents{online, room, []string{
		eventWord, guestWord, room.handle, online.event, online.match, online.game, online.played, room.event, room.match, room.game,
		schedule,
	}}
}

// naming is the stage with a hidden event in the place of every public tournament, match, game and player.
func (s *stage) naming(h hidden) *stage {
	stand := map[string]string{"rival": h.handle}
	for thing, id := range map[string]string{
		"tournaments": h.event, "disposable": h.event, "games": h.game, "played": h.played,
		"matches": h.match, "tournaments/matches": h.match, "fixture": h.match, "rematch": h.match,
		"series/events": h.event, "series/players": h.handle, "schedules": h.schedule,
	} {
		stand[s.things[thing]] = id
	}
	other := *s
	other.things = maps.Clone(s.things)
	for thing, id := range s.things {
		if stand[id] != "" {
			other.things[thing] = stand[id]
		}
	}
	return &other
}

// toldIn lists the secrets that an answer has, and that were not in the question.
func (p privateEvents) toldIn(answer, question string) []string {
	answer = strings.ToLower(answer)
	return slices.DeleteFunc(slices.Clone(p.secrets), func(secret string) bool {
		return !strings.Contains(answer, secret) || strings.Contains(question, secret)
	})
}

// absent replaces the secrets in a text by the id of nothing.
func (p privateEvents) absent(text string) string {
	for _, secret := range p.secrets {
		text = strings.ReplaceAll(text, secret, absentID)
	}
	return text
}
