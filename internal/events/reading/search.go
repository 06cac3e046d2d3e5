package reading

import (
	"cmp"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/localtime"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

const maxSearchText = 100

// Search chooses tournaments. Zero fields allow anything.
type Search struct {
	Text      string            `query:"q" doc:"Words, or their beginnings, from the name, the place or the club. Case and accents do not count."`
	Status    storage.Status    `query:"status" enum:"pending,active,paused,finished,cancelled" doc:"Active includes paused."`
	Format    tournament.Format `query:"format"`
	Variant   string            `query:"variant"`
	Player    string            `query:"player" maxLength:"100" doc:"The handle of an entrant, or of a team's player or captain."`
	Organiser string            `query:"organiser" maxLength:"100" doc:"The handle of an organiser."`
	Club      string            `query:"club" maxLength:"100" doc:"The id of a club."`
	From      string            `query:"from" doc:"The first day of the period in which it started or is to start, such as 2027-03-01."`
	To        string            `query:"to" doc:"The last day of that period."`
	TimeZone  string            `query:"time_zone" doc:"That of the two days, such as Europe/Rome; UTC by default."`
}

// Filter checks a search by the actor.
func (q Search) Filter(r storage.Reader, actor auth.Actor) (filter storage.TournamentFilter, err error) {
	filter.Viewer, filter.ClubID, filter.Format = actor, q.Club, q.Format
	filter.Text, filter.Variant = strings.TrimSpace(q.Text), q.Variant
	filter.Period, err = q.period()
	err = cmp.Or(err, fault.CheckText("q", q.Text, 0, maxSearchText), fault.CheckLine("club", q.Club, 0, maxSearchText),
		checkOptionalChoice("format", q.Format, tournament.Formats()...),
		checkOptionalChoice("variant", q.Variant, engine.VariantNames()...),
		checkOptionalChoice("status", q.Status, storage.Pending, storage.Active, storage.Paused, storage.Finished, storage.Cancelled))
	if q.Status != "" {
		filter.Statuses = []storage.Status{q.Status}
	}
	if q.Status == storage.Active {
		filter.Statuses = append(filter.Statuses, storage.Paused)
	}
	idOf := func(handle string) string {
		if handle == "" || err != nil {
			return ""
		}
		var player *storage.Player
		if player, err = r.PlayerByHandle(handle); err != nil {
			return ""
		}
		return player.ID
	}
	filter.EntrantID, filter.OrCaptain, filter.OrganiserID = idOf(q.Player), true, idOf(q.Organiser)
	return filter, err
}

func checkOptionalChoice[S ~string](field string, value S, choices ...S) error {
	if value == "" {
		return nil
	}
	return fault.CheckChoice(field, value, choices...)
}

func (q Search) period() (p storage.Period, err error) {
	zone, err := localtime.Zone("time_zone", q.TimeZone)
	midnight := func(field, day string, daysLater int) instant.Wall {
		if day == "" || err != nil {
			return 0
		}
		reading, dateErr := localtime.ParseDate(field, day)
		err = dateErr
		return max(1, instant.WallOf(localtime.Moment(reading.AddDate(0, 0, daysLater), zone)))
	}
	p = storage.Period{From: midnight("from", q.From, 0), Until: midnight("to", q.To, 1)}
	if err == nil && p.Until != 0 && p.Until <= p.From {
		err = fault.Invalid("to", "ends_before_it_begins")
	}
	return p, err
}

// ByDate lists the first tournaments of a filter's period.
func (s *Service) ByDate(r storage.Reader, filter storage.TournamentFilter, limit int) ([]events.Summary, error) {
	rows, err := r.TournamentsByDate(filter, limit)
	if err != nil {
		return nil, err
	}
	return s.summaries(r, rows...)
}
