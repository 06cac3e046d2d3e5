package storage

import (
	"encoding/json"
	"strconv"
	"strings"

	"gorm.io/gorm"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// Tournament is an event. Its version guards its entries and pairings too.
type Tournament struct {
	ID      string
	OwnerID string
	// ClubID is the club that holds the event, or empty.
	ClubID     string
	Visibility Visibility
	Name       string
	Format     tournament.Format
	Status     Status
	Plan       json.RawMessage     `gorm:"serializer:json;not null"`
	Settings   tournament.Settings `gorm:"serializer:json;not null"`
	Rules      match.Rules         `gorm:"serializer:json;not null"`
	Rounds     []ReleasedRound     `gorm:"serializer:json;not null"`
	// Draft holds the pairings that await release; DraftEdited, that an organiser made them.
	Draft       []tournament.Pairing `gorm:"serializer:json;not null"`
	DraftEdited bool
	// Attention is what the event needs from an organiser, or "".
	Attention      string
	Closed         bool
	InvitationCode string
	Entrants       int
	// ShortCode ends its short address. CardKey is the secret that signs its boards' cards.
	ShortCode, CardKey string
	// ScheduleID is the schedule that made it, which may have ended since.
	ScheduleID string
	Place      string
	// Variant and Words are for searches; Index sets them.
	Variant, Words string
	ChampionID     string `gorm:"serializer:optional"`

	StartsAt, RemindedAt, StartedAt instant.Wall
	PausedAt, EndsAt                instant.Play
	FinishedAt, CreatedAt           instant.Wall
	Version                         int64
}

// ReleasedRound is a round of which a match has been published.
type ReleasedRound struct {
	Stage tournament.Stage `json:"stage"`
	Round int              `json:"round"`
	// Openings are those drawn for the whole round.
	Openings []int `json:"openings,omitempty"`
}

// Organiser lets a player run a tournament.
type Organiser struct {
	TournamentID string `gorm:"primaryKey"`
	PlayerID     string `gorm:"primaryKey"`
}

// TournamentFilter narrows a list of tournaments. Zero fields allow anything.
type TournamentFilter struct {
	Statuses               []Status
	Format                 tournament.Format
	EntrantID, OrganiserID string
	ClubID                 string
	// OrCaptain takes the captain of a team for an entrant, even one who does not play.
	OrCaptain bool
	EventSearch
	Period
	// Viewer is who asks. The zero value is a stranger, who sees only public events.
	Viewer auth.Actor
}

// Tournament finds a tournament.
func (r Reader) Tournament(id string) (*Tournament, error) {
	return find.One[Tournament](r.orm.Where("id = ?", id), "tournament")
}

// LockTournament is Tournament for a change.
func (tx *Tx) LockTournament(id string) (*Tournament, error) {
	return find.One[Tournament](tx.locking().Where("id = ?", id), "tournament")
}

// Tournaments lists a page of tournaments, newest first, without their drafts.
func (r Reader) Tournaments(filter TournamentFilter, w paging.Window) ([]*Tournament, error) {
	return find.All[*Tournament](find.NewestFirst(r.tournaments(filter), w))
}

// A tournament without a start, or that let it pass and needs an organiser, sorts after every date.
const (
	neverStarts = "9007199254740992"
	startOrder  = "CASE WHEN starts_at = 0 OR attention <> '' THEN " + neverStarts + " ELSE starts_at END"
)

// StartKey is the tournament's place in the order of TournamentsByStart.
func (t *Tournament) StartKey() string {
	if t.StartsAt == 0 || t.Attention != "" {
		return neverStarts + " " + t.ID
	}
	return strconv.FormatInt(int64(t.StartsAt), 10) + " " + t.ID
}

// TournamentsByStart is Tournaments with the earliest start first, and then the newest.
func (r Reader) TournamentsByStart(filter TournamentFilter, w paging.Window) ([]*Tournament, error) {
	query := r.tournaments(filter)
	if w.After != "" {
		number, id, found := strings.Cut(w.After, " ")
		start, err := strconv.ParseInt(number, 10, 64)
		if err != nil || !found {
			return nil, fault.Invalid("cursor", "bad_cursor")
		}
		query = query.Where("("+startOrder+" > ? OR "+startOrder+" = ? AND id < ?)", start, start, id)
	}
	return find.All[*Tournament](query.Order(startOrder + ", id DESC").Limit(w.Fetch()))
}

func (r Reader) tournaments(filter TournamentFilter) *gorm.DB {
	query := r.orm.Omit("draft", "rounds").Where(listedTo(filter.Viewer)).Where(r.whole("created_at"))
	query = filter.Period.narrow(filter.EventSearch.narrow(query))
	if filter.ClubID != "" {
		query = query.Where("club_id = ?", filter.ClubID)
	}
	if len(filter.Statuses) > 0 {
		query = query.Where("status IN ?", filter.Statuses)
	}
	if filter.Format != "" {
		query = query.Where("format = ?", filter.Format)
	}
	const entered = "SELECT tournament_id FROM entries WHERE player_id = @id AND state <> @left"
	const led = "SELECT tournament_id FROM entries WHERE captain_id <> '' AND captain_id = @id AND state <> @left"
	if filter.EntrantID != "" {
		ids := entered
		if filter.OrCaptain {
			ids += " UNION " + led
		}
		query = query.Where("id IN ("+ids+")", map[string]any{"id": filter.EntrantID, "left": EntryLeft})
	}
	if filter.OrganiserID != "" {
		query = query.Where("id IN (SELECT tournament_id FROM organisers WHERE player_id = ?)", filter.OrganiserID)
	}
	return query
}

// CountUnfinishedTournaments counts a player's own tournaments that are not over, but for those of schedules.
func (r Reader) CountUnfinishedTournaments(ownerID string) (int, error) {
	unfinished := []Status{Pending, Active, Paused}
	return find.Count(r.orm.Model(&Tournament{}).Where("status IN ? AND owner_id = ? AND schedule_id = ''", unfinished, ownerID))
}

// UnfinishedTournamentsOf lists the ids of the tournaments, not yet over, in which a player is an entrant or a captain.
func (r Reader) UnfinishedTournamentsOf(playerID string) ([]string, error) {
	return find.All[string](r.orm.Table("tournaments").Select("id").Where("status IN ?", []Status{Pending, Active, Paused}).
		Where(`id IN (SELECT tournament_id FROM entries WHERE player_id = ?
			UNION SELECT tournament_id FROM entries WHERE captain_id <> '' AND captain_id = ?)`, playerID, playerID))
}

// TournamentsNaming lists the ids of the tournaments that a player organises, or entered with a club or a category.
func (r Reader) TournamentsNaming(playerID string) ([]string, error) {
	return find.All[string](r.orm.Raw(`SELECT tournament_id FROM organisers WHERE player_id = ?
		UNION SELECT tournament_id FROM entries WHERE player_id = ? AND (club <> '' OR category <> '')`, playerID, playerID))
}

// Organisers lists those who may run a tournament: the ones that it names, and the officers of its club.
func (r Reader) Organisers(tournamentID string) ([]*Player, error) {
	return find.All[*Player](r.orm.Order("id").Where(`id IN (SELECT player_id FROM organisers WHERE tournament_id = ?
		UNION SELECT player_id FROM festival_sections JOIN festival_organisers USING (festival_id) WHERE tournament_id = ?
		UNION SELECT m.player_id FROM memberships m JOIN tournaments t ON t.club_id = m.club_id WHERE t.id = ? AND m.role = ?)`,
		tournamentID, tournamentID, tournamentID, Officer))
}

// DeskAct is a line of a tournament's public log.
type DeskAct struct {
	ID           string
	TournamentID string
	// AuthorID is empty for what the server did by itself.
	AuthorID string `gorm:"serializer:optional"`
	Act      string
	PlayerID string `gorm:"serializer:optional"`
	MatchID  string `gorm:"serializer:optional"`
	// Text is the author's reason, or an announcement.
	Text      string
	Details   map[string]string `gorm:"serializer:json;not null"`
	CreatedAt instant.Wall
}

// DeskActs lists a page of a tournament's log, newest first; of one kind of act if given.
func (r Reader) DeskActs(tournamentID, act string, w paging.Window) ([]DeskAct, error) {
	query := r.orm.Where("tournament_id = ?", tournamentID)
	if act != "" {
		query = query.Where("act = ?", act)
	}
	return find.All[DeskAct](find.NewestFirst(query, w))
}
