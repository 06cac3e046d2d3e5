package events

import (
	"slices"
	"time"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
	"github.com/damiera/damiera/tournament/team"
)

// NotPlayed is the outcome that an organiser gives to take a result back.
const NotPlayed tournament.Outcome = "not_played"

// PlacedMatch is a match with its place in its tournament.
type PlacedMatch struct {
	play.Match
	Pairing Pairing `json:"pairing"`
}

// Summary is a tournament in a list.
type Summary struct {
	ID           string             `json:"id"`
	Name         string             `json:"name"`
	ShortPath    string             `json:"short_path" doc:"The path of its short address, as in /t/K7M2QX."`
	Format       tournament.Format  `json:"format"`
	Status       storage.Status     `json:"status" enum:"pending,active,paused,finished,cancelled"`
	Rules        match.Rules        `json:"rules" doc:"Those of the first matches."`
	ClubID       string             `json:"club_id,omitempty"`
	ScheduleID   string             `json:"schedule_id,omitempty" doc:"The schedule that made it."`
	Place        string             `json:"place,omitempty"`
	Visibility   storage.Visibility `json:"visibility" enum:"public,unlisted,private"`
	Organiser    players.Card       `json:"organiser"`
	Entrants     int                `json:"entrants"`
	MaxEntrants  int                `json:"max_entrants"`
	OverTheBoard bool               `json:"over_the_board"`
	League       bool               `json:"league"`
	Boards       int                `json:"boards,omitempty" doc:"Of each encounter, if the entrants are teams."`
	Champion     *players.Card      `json:"champion,omitempty" doc:"Who alone came first in a finished event."`
	StartsAt     *time.Time         `json:"starts_at"`
	StartedAt    *time.Time         `json:"started_at"`
	EndsAt       *time.Time         `json:"ends_at" doc:"When an arena stops pairing."`
	FinishedAt   *time.Time         `json:"finished_at"`
	CreatedAt    time.Time          `json:"created_at"`
	Version      int64              `json:"version"`
}

// Tournament is a tournament as one reader sees it.
type Tournament struct {
	Summary
	Marks
	Description    string              `json:"description"`
	Plan           Plan                `json:"plan" doc:"The organiser's choices, to change or to copy."`
	Settings       tournament.Settings `json:"settings" doc:"The format's settings, with their defaults."`
	Organisers     []players.Card      `json:"organisers"`
	Officers       []string            `json:"officers,omitempty" doc:"The handles of those organisers who are so as officers of its club."`
	Attention      Attention           `json:"attention,omitempty" enum:"release,dead_end,too_few" doc:"What the event needs from an organiser."`
	DraftEdited    bool                `json:"draft_edited,omitempty" doc:"The round that awaits release was paired by hand."`
	Closed         bool                `json:"closed" doc:"No more matches will be paired."`
	Round          int                 `json:"round,omitempty" doc:"The highest round published; absent in an arena."`
	TakesEntries   bool                `json:"takes_entries" doc:"There is a place for a newcomer, if only on the waiting list."`
	Waiting        int                 `json:"waiting" doc:"The length of the waiting list."`
	CheckedIn      int                 `json:"checked_in"`
	CheckInOpen    bool                `json:"check_in_open"`
	CheckInOpensAt *time.Time          `json:"check_in_opens_at,omitempty"`
	Estimate       Estimate            `json:"estimate"`
	Podium         []Standing          `json:"podium,omitempty" doc:"Ranks 1 to 3 of a finished event, without anyone who never appeared."`
	InvitationCode string              `json:"invitation_code,omitempty" doc:"Shown to organisers only."`
	Viewer         Viewer              `json:"viewer"`
}

// Attention is what an event waits for.
type Attention string

// The things that only an organiser can settle.
const (
	NeedsRelease Attention = "release"  // a round is ready
	DeadEnd      Attention = "dead_end" // no legal pairing is left
	TooFew       Attention = "too_few"  // the start time came without a field
)

// Viewer is the reader's part in a tournament.
type Viewer struct {
	Organiser bool `json:"organiser"`
	// Owner may also choose the co-organisers.
	Owner     bool `json:"owner"`
	CanEnter  bool `json:"can_enter"`
	NeedsCode bool `json:"needs_code" doc:"Entering takes the invitation code."`
	// Unfit says why the reader may not take a place that is free.
	Unfit          *fault.Error `json:"-"`
	CanLeave       bool         `json:"can_leave" doc:"After the draw, leaving forfeits the reader's matches at once."`
	LeavingStrikes bool         `json:"leaving_strikes" doc:"Leaving would instead strike the reader's results from the table."`
	CanPause       bool         `json:"can_pause" doc:"May take a break from an arena, or end one."`
	CanCheckIn     bool         `json:"can_check_in"`
	Entry          *Entry       `json:"entry,omitempty"`
	Captains       []string     `json:"captains,omitempty" doc:"The handles of the teams whose captain the reader is."`
	// Matches are the reader's unfinished matches.
	Matches []Pairing `json:"matches,omitempty"`
}

// EntryStatus is where an entrant stands.
type EntryStatus string

// The statuses of an entry.
const (
	Entered      EntryStatus = "entered"
	Waiting      EntryStatus = "waiting"
	Absent       EntryStatus = "absent" // did not check in
	Playing      EntryStatus = "playing"
	Resting      EntryStatus = "paused"
	Withdrawn    EntryStatus = "withdrawn"
	Struck       EntryStatus = "struck" // withdrew early, and is out of the table
	Disqualified EntryStatus = "disqualified"
)

// Entry is a participant's place in a tournament.
type Entry struct {
	Player      string        `json:"player" doc:"The handle."`
	Participant players.Card  `json:"participant"`
	Status      EntryStatus   `json:"status" enum:"entered,waiting,absent,playing,paused,withdrawn,struck,disqualified"`
	CheckedIn   bool          `json:"checked_in"`
	Club        string        `json:"club,omitempty"`
	Category    string        `json:"category,omitempty"`
	Rating      int           `json:"rating,omitempty" doc:"The one used for seeding."`
	Seed        int           `json:"seed,omitempty"`
	Group       int           `json:"group,omitempty"`
	ByeRounds   []int         `json:"bye_rounds,omitempty"`
	Team        *players.Card `json:"team,omitempty" doc:"The one for which they play."`
}

// Pairing is a match in its place, with its score.
type Pairing struct {
	MatchID string `json:"match_id,omitempty" doc:"Absent until the pairing is published."`
	tournament.Slot
	ToFinal     int                `json:"to_final,omitempty" doc:"In a bracket, the rounds that follow."`
	First       players.Card       `json:"first"`
	Second      *players.Card      `json:"second" doc:"Null for a bye."`
	Status      storage.Status     `json:"status" enum:"pending,active,paused,finished,cancelled"`
	Outcome     tournament.Outcome `json:"outcome,omitempty" enum:"first,second,draw,both_lose"`
	FirstGames  int                `json:"first_games"`
	SecondGames int                `json:"second_games"`
	DrawnGames  int                `json:"drawn_games"`
	Forfeit     bool               `json:"forfeit,omitempty"`
	Requested   bool               `json:"requested,omitempty" doc:"A bye that its holder asked for."`
	Reset       bool               `json:"reset,omitempty" doc:"The match no longer counts; its games stay on record."`
	Notes       map[string]string  `json:"notes,omitempty" doc:"Why the format chose this pairing."`
	PlayBy      *time.Time         `json:"play_by,omitempty"`
	Proposal    *Proposal          `json:"proposal,omitempty"`
	Overdue     bool               `json:"overdue,omitempty" doc:"The play-by date has passed, and the match has not begun."`
	CanPropose  bool               `json:"can_propose,omitempty" doc:"Among the viewer's matches: a time can be proposed."`
	CanAccept   bool               `json:"can_accept,omitempty" doc:"Among the viewer's matches: the proposal can be accepted."`
	Starter     match.Outcome      `json:"starter,omitempty" enum:"first,second" doc:"Over the board: who moves first in game 1."`

	BoardPoints []float64      `json:"board_points,omitempty" doc:"In an encounter of teams, whose games count boards: the first's and the second's so far."`
	EncounterID string         `json:"encounter_id,omitempty" doc:"On a board of an encounter, whose slot it shares."`
	TeamBoard   int            `json:"team_board,omitempty" doc:"That board's number."`
	Decider     bool           `json:"decider,omitempty" doc:"It is the encounter's deciding match."`
	Teams       []players.Card `json:"teams,omitempty" doc:"Those of its first and its second player. A team itself stands in a seat that it left empty."`

	// SeveralGames says that one game may not be enough to decide the match.
	SeveralGames bool `json:"-"`
	// TwoPointGame is [Terms.TwoPointGames].
	TwoPointGame bool `json:"-"`
}

// Result is the pairing's as it stands.
func (p Pairing) Result() tournament.Result {
	return tournament.Result{Outcome: p.Outcome, FirstGames: p.FirstGames, SecondGames: p.SecondGames, DrawnGames: p.DrawnGames, Forfeit: p.Forfeit}
}

// Turned exchanges the two players of a board, with their shares of its result.
func (p Pairing) Turned() Pairing {
	result, first := team.Swapped(p.Result()), p.First
	p.First, p.Second = *p.Second, &first
	p.Outcome, p.FirstGames, p.SecondGames = result.Outcome, result.FirstGames, result.SecondGames
	return p
}

// Proposal is a time at which to play a league match.
type Proposal struct {
	Time   time.Time    `json:"time"`
	By     players.Card `json:"by"`
	Agreed bool         `json:"agreed"`
}

// Fixture is a match with the tournament it belongs to.
type Fixture struct {
	Tournament Summary `json:"tournament"`
	Pairing    Pairing `json:"pairing"`
}

// Round is one round of a stage.
type Round struct {
	Stage     tournament.Stage `json:"stage"`
	Number    int              `json:"number"`
	ToFinal   int              `json:"to_final,omitempty"`
	Published bool             `json:"published"`
	// Matches counts byes too; Open, those without a result.
	Matches int        `json:"matches"`
	Open    int        `json:"open"`
	Opening int        `json:"opening,omitempty" doc:"The number of the opening drawn for the whole round."`
	PlayBy  *time.Time `json:"play_by,omitempty"`
	// Pairings and Resting are filled in only when one round is asked for.
	Pairings []Pairing      `json:"pairings,omitempty"`
	Resting  []players.Card `json:"resting,omitempty"`
}

// LogEntry is an act of the desk, or an announcement.
type LogEntry struct {
	ID      string            `json:"id"`
	Act     string            `json:"act"`
	Author  *players.Card     `json:"author" doc:"Null for what the server did by itself."`
	Player  *players.Card     `json:"player,omitempty"`
	Match   *Pairing          `json:"match,omitempty"`
	Text    string            `json:"text,omitempty" doc:"The author's reason, or the announcement."`
	Details map[string]string `json:"details,omitempty"`
	At      time.Time         `json:"at"`
}

// DeskReason is why an organiser acts.
type DeskReason struct {
	Reason string `json:"reason,omitempty" doc:"For the public log; up to 500 characters."`
}

// IsOfficer reports whether an organiser is one as an officer of the event's club.
func (t Tournament) IsOfficer(handle string) bool { return slices.Contains(t.Officers, handle) }

// Handles are those of its sides, with a space between.
func (p Pairing) Handles() string {
	if p.Second == nil {
		return p.First.Username
	}
	return p.First.Username + " " + p.Second.Username
}
