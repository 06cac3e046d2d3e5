package privacy

import (
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/people/accounts"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/storage"
)

// PersonalData is the shape of what an Export writes, a list at a time.
type PersonalData struct {
	ExportedAt      time.Time               `json:"exported_at"`
	Account         exportedAccount         `json:"account"`
	Notices         []exportedNotice        `json:"notices"`
	ChatMessages    []exportedChatMessage   `json:"chat_messages"`
	ReportsFiled    []exportedReport        `json:"reports_filed"`
	Moderation      []exportedAdminAct      `json:"moderation"`
	Tournaments     []exportedTournament    `json:"tournaments"`
	PuzzleAttempts  []exportedPuzzleAttempt `json:"puzzle_attempts" doc:"Each has the id of its puzzle."`
	PuzzleRatings   []exportedPuzzleRating  `json:"puzzle_ratings"`
	Schedules       []exportedSchedule      `json:"schedules"`
	Clubs           []exportedClub          `json:"clubs"`
	Announcements   []exportedAnnouncement  `json:"announcements"`
	DeskActs        []exportedDeskAct       `json:"desk_acts" doc:"What the player did as an organiser, with the reasons given."`
	Series          []exportedSeries        `json:"series" doc:"Those that the player made."`
	Placings        []exportedPlacing       `json:"placings"`
	ClubRatings     []exportedClubRating    `json:"club_ratings"`
	Festivals       []exportedFestival      `json:"festivals"`
	Webhooks        []exportedWebhook       `json:"webhooks"`
	Following       exportedFollowing       `json:"following"`
	Measures        []exportedMeasure       `json:"measures" doc:"The figures of the fair-play report, for each rated game."`
	RatingRefunds   []exportedRefund        `json:"rating_refunds"`
	Collections     []exportedCollection    `json:"collections"`
	CollectionGames []archive.OwnedGame     `json:"collection_games"`
	Games           []exportedGame          `json:"games"`
}

// exportedAccount is the part of an export that is short for any player.
type exportedAccount struct {
	accounts.Account
	Person          persons.PersonRecord `json:"person"`
	Class           string               `json:"class,omitempty" doc:"Of a pupil."`
	FormerUsernames []string             `json:"former_usernames"`
	Email           *exportedEmail       `json:"email"`
	Ratings         []players.Rating     `json:"ratings"`
	Sessions        []accounts.Session   `json:"sessions"`
	Tokens          []accounts.Token     `json:"tokens"`
	Blocked         []string             `json:"blocked"`

	Notifications *exportedNotifications `json:"notifications"`
}

type exportedEmail struct {
	Address        string `json:"address"`
	Verified       bool   `json:"verified"`
	PendingAddress string `json:"pending_address,omitempty"`
	Language       string `json:"language"`
}

// Record is what every exported record has.
type Record struct {
	ID        string    `json:"id"`
	CreatedAt time.Time `json:"created_at"`
}

func (r Record) key() string { return r.ID }

type exportedNotice struct {
	Record
	Code string            `json:"code"`
	Args map[string]string `json:"args"`
	Link string            `json:"link"`
}

type exportedChatMessage struct {
	Record
	MatchID string `json:"match_id"`
	Text    string `json:"text"`
}

type exportedReport struct {
	Record
	PlayerID string `json:"player_id"`
	Text     string `json:"text"`
}

type exportedAdminAct struct {
	Record
	Act  string `json:"act"`
	Text string `json:"text"`
}

type exportedTournament struct {
	Record
	Name        string             `json:"name"`
	Organiser   bool               `json:"organiser"`
	Description string             `json:"description,omitempty" doc:"Of a tournament that the player organises."`
	Entry       storage.EntryState `json:"entry"`
	Club        string             `json:"club"`
}

type exportedClub struct {
	ID    string       `json:"id"`
	Name  string       `json:"name"`
	Role  storage.Role `json:"role"`
	Since time.Time    `json:"since"`
}

func (c exportedClub) key() string { return c.ID }

type exportedAnnouncement struct {
	Record
	TournamentID string `json:"tournament_id"`
	Text         string `json:"text"`
}

type exportedDeskAct struct {
	Record
	TournamentID string `json:"tournament_id"`
	Act          string `json:"act"`
	Reason       string `json:"reason"`
}

type exportedCollection struct {
	Record
	Name  string `json:"name"`
	Games int    `json:"games"`
}

type exportedGame struct {
	Record
	MatchID         string         `json:"match_id"`
	TournamentID    string         `json:"tournament_id"`
	Variant         string         `json:"variant"`
	Rated           bool           `json:"rated"`
	White           string         `json:"white"`
	WhiteRating     int            `json:"white_rating"`
	WhiteRatingGain int            `json:"white_rating_gain"`
	Black           string         `json:"black"`
	BlackRating     int            `json:"black_rating"`
	BlackRatingGain int            `json:"black_rating_gain"`
	StartFEN        string         `json:"start_fen"`
	Moves           []string       `json:"moves"`
	Readings        []int64        `json:"readings"`
	Status          storage.Status `json:"status"`
	Result          engine.Result  `json:"result"`
	Reason          string         `json:"reason"`
	FinishedAt      *time.Time     `json:"finished_at"`
}
