package notifications

import (
	"context"
	"slices"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/notifydb"
)

const (
	// pushAfter lets a page that follows a new game by itself get there first.
	pushAfter = 6 * time.Second
	gatherFor = 10 * time.Minute
	mailEvery = time.Hour
	findBatch = 100

	agendaPage = "/challenges"
)

// The codes of notifications, besides those that notifydb finds and the notices' own.
const (
	pairedCode = "paired"
	byeCode    = "bye"
	testCode   = "test"
)

// The notices that are about a whole event or a team, and not a match.
const (
	fixturesCode = "league_fixtures"
	lineUpCode   = "team_line_up"
)

// kinds has the kind of each code that a player can choose.
var kinds = map[string]string{
	notifydb.YourTurn: Turn, notifydb.TimeLow: Time, notifydb.Challenged: Challenge, notifydb.Awaited: Challenge,
	pairedCode: Round, byeCode: Round, fixturesCode: Round, lineUpCode: Round,
	"league_proposed": League, "league_agreed": League, "league_time_near": League,
	"league_date_near": League, "league_overdue": League, "league_extended": League,
}

// pressing reports whether a notification cannot wait an hour.
func pressing(code string) bool { return code == notifydb.TimeLow || code == "league_time_near" }

func gamePath(id string) string { return "/games/" + id }

func challengePath(id string) string { return agendaPage + "/" + id }

// find queues what the games and challenges call for. All servers look, and the one that notes an occasion first queues it.
func (s *Service) find(ctx context.Context) error {
	r := s.DB.Read(ctx)
	more, err := notifydb.AnyRecipient(r)
	for more && err == nil {
		var inGames, inChallenges []notifydb.Occasion
		if inGames, err = notifydb.NewInGames(r, s.DB.Estimate().Play, findBatch); err != nil {
			return err
		}
		if inChallenges, err = notifydb.NewInChallenges(r, s.DB.Estimate().Wall, findBatch); err != nil {
			return err
		}
		more = len(inGames) == findBatch || len(inChallenges) == findBatch
		if found := slices.Concat(inGames, inChallenges); len(found) > 0 {
			err = s.DB.Write(ctx, func(tx *storage.Tx) error { return s.queueFound(tx, found) })
		}
	}
	return err
}

func (s *Service) queueFound(tx *storage.Tx, found []notifydb.Occasion) error {
	var news []notifydb.Notification
	for _, o := range found {
		first, err := notifydb.Note(tx, o)
		if err != nil {
			return err
		}
		if !first {
			continue
		}
		n := notifydb.Notification{Occasion: o, Page: gamePath(o.Subject)}
		if o.Code == notifydb.Challenged {
			n.Page = challengePath(o.Subject)
			if n.OtherPage, err = offeredOn(tx.Reader, o.Subject); err != nil {
				return err
			}
		}
		news = append(news, n)
	}
	return s.queue(tx, news)
}

// offeredOn is the other page that shows a challenge: the agenda or, for a rematch, the game just played.
func offeredOn(r storage.Reader, challengeID string) (string, error) {
	c, err := r.Challenge(challengeID)
	if err != nil || c.RematchOf == "" {
		return agendaPage, unlessGone(err)
	}
	m, err := r.Match(c.RematchOf)
	if err != nil || len(m.Games) == 0 {
		return agendaPage, unlessGone(err)
	}
	return gamePath(m.Games[len(m.Games)-1].ID), nil
}

func (s *Service) queueNotices(tx *storage.Tx, notices []storage.Notice) error {
	var news []notifydb.Notification
	for _, notice := range notices {
		if kinds[notice.Code] != "" {
			o := notifydb.Occasion{PlayerID: notice.PlayerID, Code: notice.Code, Subject: notice.ID}
			news = append(news, notifydb.Notification{Occasion: o, Page: pageOf(notice.Link), OtherPage: agendaPage})
		}
	}
	return s.queue(tx, news)
}

// QueuePairings tells the players of the matches and byes that a change has published. A league has notices instead.
func (s *Service) QueuePairings(tx *storage.Tx, c *running.Change) error {
	if c.IsLeague() {
		return nil
	}
	var news []notifydb.Notification
	tell := func(code string, p *storage.Pairing, playerIDs ...string) {
		for _, playerID := range playerIDs {
			o := notifydb.Occasion{PlayerID: playerID, Code: code, Subject: p.MatchID}
			news = append(news, notifydb.Notification{Occasion: o, Page: events.MatchPath(p.MatchID), OtherPage: events.PagePath(c.Row.ID)})
		}
	}
	for _, p := range added(c.Before.Matches(), c.Matches()) {
		if state.IsOpen(p) {
			tell(pairedCode, p, p.FirstID, p.SecondID)
		}
	}
	for _, p := range added(c.Before.Pairings, c.Pairings) {
		switch {
		case p.SecondID != "" || p.Requested:
		case c.HasTeams():
			tell(byeCode, p, state.Available(c.Members(p.FirstID))...)
		default:
			tell(byeCode, p, p.FirstID)
		}
	}
	return s.queue(tx, news)
}

func added(before, after []*storage.Pairing) []*storage.Pairing {
	return after[min(len(before), len(after)):]
}

// queue stores each piece of news for every channel on which its player wants it.
func (s *Service) queue(tx *storage.Tx, news []notifydb.Notification) error {
	if len(news) == 0 {
		return nil
	}
	byPlayer := map[string][]notifydb.Notification{}
	var playerIDs []string
	for _, n := range news {
		if byPlayer[n.PlayerID] == nil {
			playerIDs = append(playerIDs, n.PlayerID)
		}
		byPlayer[n.PlayerID] = append(byPlayer[n.PlayerID], n)
	}
	recipients, err := notifydb.Recipients(tx, playerIDs)
	if len(recipients) == 0 {
		return err
	}
	subscriptions, err := notifydb.Subscriptions(tx, playerIDs...)
	if err != nil {
		return err
	}
	devices := map[string][]string{}
	for _, subscription := range subscriptions {
		devices[subscription.PlayerID] = append(devices[subscription.PlayerID], subscription.ID)
	}
	inView, err := notifydb.InViewOf(tx, playerIDs...)
	if err != nil {
		return err
	}
	var queued []*notifydb.Notification
	for _, r := range recipients {
		for _, n := range byPlayer[r.PlayerID] {
			if inView.Shows(&n) {
				continue
			}
			if slices.Contains(r.Push, kinds[n.Code]) {
				for _, device := range devices[r.PlayerID] {
					queued = append(queued, addressed(tx, n, device, pushDue(tx.Now.Wall, n.Code)))
				}
			}
			if slices.Contains(r.Mail, kinds[n.Code]) && s.sender != nil {
				queued = append(queued, addressed(tx, n, r.PlayerID, mailDue(tx.Now.Wall, r.MailedAt, n.Code)))
			}
		}
	}
	return s.store(tx, queued)
}

func pushDue(now instant.Wall, code string) instant.Wall {
	if code == notifydb.TimeLow {
		return now
	}
	return now.Add(pushAfter)
}

func mailDue(now, lastMail instant.Wall, code string) instant.Wall {
	if pressing(code) {
		return now.Add(gatherFor)
	}
	return max(now.Add(gatherFor), lastMail.Add(mailEvery))
}

func addressed(tx *storage.Tx, n notifydb.Notification, target string, due instant.Wall) *notifydb.Notification {
	n.ID, n.Target, n.DueAt, n.CreatedAt = ids.New(), target, due, tx.Now.Wall
	return &n
}

// store adds notifications to the queue, with the jobs that will send them.
func (s *Service) store(tx *storage.Tx, queued []*notifydb.Notification) error {
	if len(queued) == 0 {
		return nil
	}
	type slot struct {
		job string
		at  instant.Wall
	}
	targets := map[slot][]string{}
	for _, n := range queued {
		due := slot{pushJob, n.DueAt}
		if n.Target == n.PlayerID {
			due.job = mailJob
		}
		targets[due] = append(targets[due], n.Target)
	}
	for due, subjects := range targets {
		if err := s.Jobs.ScheduleEach(tx, due.job, slices.Compact(subjects), due.at); err != nil {
			return err
		}
	}
	return tx.Insert(queued)
}
