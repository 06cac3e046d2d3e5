package routetest

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

var outsiders = []string{stranger, organiser}

func TestOutsidersFindNothingOfAPrivateEvent(t *testing.T) {
	eachStage(t, func(t *testing.T, s *stage) {
		p := s.holdPrivateEvents()
		p.walkTopics(s)
		p.wantInsiderTold(s)
		// Reading comes first, while everything is still there to be read.
		for _, reading := range []bool{true, false} {
			for _, r := range s.routes {
				if r.reads() == reading {
					p.walkRoute(s, r)
				}
			}
		}
	})
}

func (p privateEvents) walkRoute(s *stage, r route) {
	requests := []request{s.naming(p.online).request(r)}
	if inRoom := s.naming(p.room).request(r); !slices.Equal(inRoom.segments, requests[0].segments) {
		requests = append(requests, inRoom)
	}
	for _, role := range outsiders {
		for _, q := range requests {
			p.wantNothingTold(s, q, role)
		}
		s.stayLoggedIn(role)
	}
	if q := requests[0]; r.reads() && !p.named(q) && r.query == nil && refusals[r.access][organiser] == 0 {
		for _, q.query = range p.probes(r) {
			p.wantNothingTold(s, q, organiser)
		}
	}
}

// probes are searches for the private events. Pages do not describe their parameters.
func (p privateEvents) probes(r route) (probes []url.Values) {
	if !r.isAPI() && !strings.Contains(r.path, ":") {
		return []url.Values{{"q": {eventProbe}, "event": {eventProbe}}, {"q": {guestProbe}}, {"player": {insider}}, {"copy": {p.online.event}}}
	}
	for _, name := range r.parameters {
		if !slices.Contains([]string{"limit", "cursor", "lang"}, name) {
			for _, value := range []string{eventProbe, guestProbe, insider, p.online.event} {
				probes = append(probes, url.Values{name: {value}})
			}
		}
	}
	return probes
}

func (q request) address() string { return strings.Join(q.segments, "/") + "?" + q.query.Encode() }

func (p privateEvents) named(q request) bool { return p.absent(q.address()) != q.address() }

// varying is what differs between any two answers.
var varying = regexp.MustCompile(`name="_once" value="[^"]*"|name="_csrf" value="[^"]*"|data-now="[^"]*"|"request_id":"[^"]*"`)

func (p privateEvents) wantNothingTold(s *stage, q request, role string) {
	got := s.send(q, s.callers[role])
	if told := p.toldIn(got.body+fmt.Sprint(got.header), q.address()); len(told) > 0 {
		s.t.Errorf("%s %s tells %s of %v", q.method, q.address(), role, told)
	}
	if !p.named(q) {
		return
	}
	nothing := q
	nothing.segments = strings.Split(p.absent(strings.Join(q.segments, "/")), "/")
	nothing.query, _ = url.ParseQuery(p.absent(q.query.Encode())) // It was just encoded.
	want := s.send(nothing, s.callers[role])
	plain := func(a answer) string {
		a.header.Del("X-Request-Id")
		return varying.ReplaceAllString(p.absent(fmt.Sprint(a.status, a.header, a.body)), "")
	}
	if plain(got) != plain(want) {
		s.t.Errorf("%s %s answers %s with %v, but about nothing with %v", q.method, q.address(), role, got, want)
	}
}

var eventRoute = regexp.MustCompile(`^(/api/v1)?/(tournaments|matches|games)/:`)

// wantInsiderTold shows that the same walk would find every secret.
func (p privateEvents) wantInsiderTold(s *stage) {
	var told []string
	for _, r := range s.routes {
		for _, h := range []hidden{p.online, p.room} {
			q := s.naming(h).request(r)
			if !r.reads() || r.access != "anyone" || r.status != 0 {
				continue
			}
			got := s.send(q, s.callers[insider])
			told = append(told, p.toldIn(got.body, q.address())...)
			if ofEvent := p.named(q) && eventRoute.MatchString(r.path); ofEvent && got.header.Get("X-Robots-Tag") != "noindex" {
				s.t.Errorf("%s may be indexed", q.address())
			}
			// A round robin has no TRF file.
			if p.named(q) && got.status >= 400 && got.status != 409 {
				s.t.Errorf("%s, as an insider: %v", q.address(), got)
			}
		}
	}
	for _, secret := range p.secrets {
		if !slices.Contains(told, secret) {
			s.t.Errorf("no route tells an insider of %s", secret)
		}
	}
}

func (p privateEvents) walkTopics(s *stage) {
	first := func(role string, message JSON) string {
		socket := (&apptest.Client{Site: s.Site, Token: s.callers[role].token}).Dial()
		defer func() { _ = socket.Conn.CloseNow() }()
		socket.Send(message)
		return string(socket.Next().Body)
	}
	wantNothingTold := func(role string, message func(key string) JSON, key string) {
		got := first(role, message(key))
		if told := p.toldIn(got, key); len(told) > 0 || key != "" && p.absent(got) != first(role, message(absentID)) {
			s.t.Errorf("%v tells %s of %v: %s", message(key), role, told, got)
		}
	}
	var toInsider string
	for _, kind := range s.Hub.Kinds() {
		subscribe := func(key string) JSON {
			return JSON{"type": "subscribe", "topic": strings.TrimSuffix(kind+":"+key, ":")}
		}
		for _, key := range []string{"", p.online.event, p.online.match, p.online.game, p.room.game} {
			for _, role := range outsiders {
				wantNothingTold(role, subscribe, key)
			}
			toInsider += strings.Join(p.toldIn(first(insider, subscribe(key)), key), " ")
		}
	}
	for _, secret := range []string{eventWord, guestWord, p.online.event, p.online.match, p.online.game} {
		if !strings.Contains(toInsider, secret) {
			s.t.Errorf("no topic tells an insider of %s", secret)
		}
	}
	for _, act := range []string{"move", "ready", "resign", "claim", "offer_draw", "accept_draw", "offer_takeback", "accept_takeback"} {
		wantNothingTold(organiser, func(key string) JSON { return JSON{"type": act, "game": key, "move": "22-18"} }, p.online.game)
	}
}
