package notifications

import (
	"path"
	"slices"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/notifydb"
)

// SettingsPath is the page of a player's choices.
const SettingsPath = "/account/notifications"

const (
	// longestLife bounds how long a push service keeps a push for a device that is off.
	longestLife = 24 * time.Hour
	// lagAllowance is the most by which a game's deadline lies beyond what its clock shows.
	lagAllowance = time.Second
)

// line is a notification in words.
type line struct {
	text, link string
	// life is how long it stays true, unless the player acts.
	life time.Duration
}

// writer words the notifications of one player, as things stand now.
type writer struct {
	storage.Reader
	*notifydb.Recipient
	lang   i18n.Language
	now    instant.Now
	inView notifydb.InView
}

// writerFor returns nil for a player who is to be sent nothing.
func (s *Service) writerFor(r storage.Reader, playerID string) (*writer, error) {
	recipient, err := notifydb.RecipientOf(r, playerID)
	if recipient == nil {
		return nil, err
	}
	player, err := r.Player(playerID)
	if err != nil || player.Suspended || player.Kind != storage.Account {
		return nil, err
	}
	inView, err := notifydb.InViewOf(r, playerID)
	if err != nil {
		return nil, err
	}
	return &writer{Reader: r, Recipient: recipient, lang: i18n.Match(recipient.Language), now: s.DB.Estimate(), inView: inView}, nil
}

// word returns nil for what is not among the wanted kinds, is in view, or is no longer true.
func (w *writer) word(n *notifydb.Notification, wanted []string) (worded *line, err error) {
	if n.Code == testCode {
		return &line{w.lang.T("notify.say.test"), SettingsPath, time.Minute}, nil
	}
	if w.inView.Shows(n) || !slices.Contains(wanted, kinds[n.Code]) {
		return nil, nil
	}
	switch n.Code {
	case notifydb.YourTurn, notifydb.TimeLow, notifydb.Awaited:
		worded, err = w.aboutGame(n)
	case notifydb.Challenged:
		worded, err = w.aboutChallenge(n)
	case pairedCode, byeCode:
		worded, err = w.aboutPairing(n)
	default:
		worded, err = w.aboutNotice(n)
	}
	if err != nil || worded == nil || worded.life <= 0 {
		return nil, unlessGone(err)
	}
	return worded, nil
}

// unlessGone forgives the error of something that has been deleted or dismissed.
func unlessGone(err error) error {
	if fault.Is(err, "not_found") {
		return nil
	}
	return err
}

// naming words the text of a code, whose placeholder Name is a participant's.
func (w *writer) naming(playerID, code, link string, life time.Duration, args ...any) (*line, error) {
	player, err := w.Player(playerID)
	if err != nil {
		return nil, err
	}
	return &line{w.lang.T("notify.say."+code, append(args, "Name", players.CardOf(player).Name)...), link, life}, nil
}

func (w *writer) lifeOf(g *storage.Game) time.Duration {
	if g.Deadline == 0 {
		return longestLife
	}
	return g.Deadline.Sub(w.now.Play)
}

func (w *writer) aboutGame(n *notifydb.Notification) (*line, error) {
	present, err := notifydb.InGame(w, n.Subject, w.now.Play)
	if !slices.Contains(present, n.Occasion) {
		return nil, err
	}
	g, err := w.Game(n.Subject)
	if err != nil {
		return nil, err
	}
	colour, _ := g.ColorOf(w.PlayerID)
	return w.naming(g.PlayerID(colour.Opponent()), n.Code, gamePath(g.ID), w.lifeOf(g), "Left", w.roughly(w.lifeOf(g)-lagAllowance))
}

// roughly rounds down, so that it never promises time that is not there.
func (w *writer) roughly(left time.Duration) string {
	switch {
	case left >= 2*time.Hour:
		return w.lang.T("time.hours", "Count", int(left.Hours()))
	case left >= 2*time.Minute:
		return w.lang.T("time.minutes", "Count", int(left.Minutes()))
	}
	return w.lang.T("time.seconds", "Count", int(left.Seconds()))
}

func (w *writer) aboutChallenge(n *notifydb.Notification) (*line, error) {
	c, err := w.Challenge(n.Subject)
	if err != nil || c.Status != storage.Pending {
		return nil, err
	}
	return w.naming(c.ChallengerID, n.Code, challengePath(c.ID), c.ExpiresAt.Sub(w.now.Wall))
}

func (w *writer) aboutPairing(n *notifydb.Notification) (*line, error) {
	p, err := notifydb.Pairing(w, n.Subject)
	if err != nil || p.Voided {
		return nil, err
	}
	event, err := w.Tournament(p.TournamentID)
	if err != nil || event.Status.Over() {
		return nil, err
	}
	facts := []any{"Event", event.Name, "Board", p.Board, "TeamBoard", p.TeamBoard}
	if n.Code == byeCode {
		if goesOn, err := notifydb.RoundGoesOn(w, p); !goesOn {
			return nil, err
		}
		return &line{w.lang.T("notify.say.bye", facts...), events.PagePath(event.ID), longestLife}, nil
	}
	m, err := w.Match(p.MatchID)
	if err != nil || m.Status.Over() || len(m.Games) > 1 {
		return nil, err
	}
	opponentID := state.PairingOf(p).Opponent(w.PlayerID)
	switch {
	case m.Terms.OverTheBoard && state.IsTeamBoard(p):
		return w.naming(opponentID, "seated_in_team", events.PagePath(event.ID), longestLife, facts...)
	case m.Terms.OverTheBoard:
		return w.naming(opponentID, "seated", events.PagePath(event.ID), longestLife, facts...)
	case len(m.Games) == 0:
		return w.naming(opponentID, pairedCode, events.MatchPath(m.ID), longestLife, facts...)
	}
	g, err := w.Game(m.Games[0].ID)
	// The game did not exist to be looked at until the pairing did.
	if err != nil || hasTurnedUp(g, w.PlayerID) || slices.Contains(w.inView[w.PlayerID], gamePath(g.ID)) {
		return nil, err
	}
	return w.naming(opponentID, pairedCode, gamePath(g.ID), w.lifeOf(g), facts...)
}

func hasTurnedUp(g *storage.Game, playerID string) bool {
	if colour, _ := g.ColorOf(playerID); colour == engine.White {
		return g.WhiteReady
	}
	return g.BlackReady
}

// aboutNotice repeats a notice, whose link is that of a league's match, of an event or of one of its teams.
func (w *writer) aboutNotice(n *notifydb.Notification) (*line, error) {
	notice, err := notifydb.Notice(w, n.Subject)
	if err != nil {
		return nil, err
	}
	worded := &line{w.lang.T("notice."+notice.Code, "Name", notice.Args["Name"]), notice.Link, longestLife}
	id := path.Base(n.Page)
	if kinds[notice.Code] == Round {
		event, err := w.Tournament(id)
		if err != nil || event.Status.Over() {
			return nil, err
		}
		if notice.Code == lineUpCode {
			by, err := notifydb.LineUpBy(w, id, w.PlayerID)
			worded.life = by.Sub(w.now.Wall)
			return worded, err
		}
		return worded, nil
	}
	m, err := w.Match(id)
	if err != nil || m.Status != storage.Pending {
		return nil, err
	}
	p, err := notifydb.Pairing(w, id)
	if err != nil {
		return nil, err
	}
	worded.life = w.trueUntil(notice.Code, p).Sub(w.now.Wall)
	return worded, nil
}

// trueUntil is when a league's notice stops being true, or 0 if events have overtaken it.
func (w *writer) trueUntil(code string, p *storage.Pairing) instant.Wall {
	alarms, now := running.AlarmsOf(p), w.now.Wall
	switch {
	case code == "league_proposed" && !p.Agreed && p.ProposerID != w.PlayerID,
		code == "league_agreed" && p.Agreed,
		code == "league_time_near" && p.Agreed && alarms.TimeNear <= now:
		return p.ProposedTime
	case code == "league_date_near" && alarms.DateNear <= now, code == "league_extended":
		return p.PlayBy
	case code == "league_overdue" && alarms.Overdue <= now:
		return alarms.Lapsed
	}
	return 0
}
