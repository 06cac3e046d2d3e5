package events

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// Limits of what an organiser may type.
const (
	MaxName         = 100
	MaxPlace        = 100
	MaxDescription  = 5000
	MaxReason       = 500
	MaxAnnouncement = 2000
	MaxRating       = 9999

	maxArenaMinutes   = 7 * 24 * 60
	maxCheckInMinutes = 24 * 60
	MaxDaysPerRound   = 90
	maxLongerMatches  = 10
	minTurnUpSeconds  = 15
	maxTurnUpSeconds  = 24 * 60 * 60
)

// Defaults that the rules leave to the platform.
const (
	defaultArenaMinutes   = 60
	defaultTurnUp         = 3 * time.Minute
	defaultArenaTurnUp    = 30 * time.Second
	defaultInitialSeconds = 600
	defaultIncrement      = 5
)

// Plan is what an organiser chooses. Only the name and the format are needed.
type Plan struct {
	Name        string            `json:"name" doc:"Up to 100 characters."`
	Description string            `json:"description,omitempty" doc:"Plain text, up to 5,000 characters."`
	Place       string            `json:"place,omitempty" doc:"Where it is held, in up to 100 characters. By default, where its club meets."`
	Format      tournament.Format `json:"format" enum:"$formats"`
	Rules       match.Options     `json:"rules,omitzero" required:"false" doc:"Online, the clock is 10 minutes plus 5 seconds by default."`
	StartsAt    *time.Time        `json:"starts_at,omitempty" doc:"The event starts by itself then. Without it, an organiser starts it."`

	Hall         Hall  `json:"hall,omitzero" required:"false" doc:"What the notice says. An update without it keeps it, and an empty object clears it."`
	Applications *bool `json:"applications,omitempty" doc:"Anyone may pre-register, until the draw. It needs over_the_board. An update without it keeps it."`

	ClubID      string             `json:"club_id,omitempty" maxLength:"100" doc:"A club of which you are an officer. Its officers are organisers."`
	Visibility  storage.Visibility `json:"visibility,omitempty" enum:"public,unlisted,private" doc:"Public by default. An update without it keeps it."`
	MembersOnly *bool              `json:"members_only,omitempty" doc:"Only the club's members enter by themselves. An update without it keeps it."`
	// LeavesClub makes an update without a ClubID take the event from its club, in which it would otherwise stay.
	LeavesClub bool `json:"-"`

	SeriesID         string `json:"series_id,omitempty" maxLength:"100" doc:"A series that you keep, for which the event counts. An update without it keeps it."`
	SeedByClubRating bool   `json:"seed_by_club_rating,omitempty" doc:"At the draw, whoever has a rating in the event's club takes that one."`

	ClubRanking *int `json:"club_ranking,omitempty" doc:"Also ranks the entrants' clubs, by the points of each one's best so many players: up to 50, or 0 for no ranking. Not for teams or a bracket. An update without it keeps it."`

	TeamPlan

	Seeding       tournament.Seeding      `json:"seeding,omitempty" enum:"rating,lot,manual" doc:"By rating by default."`
	ThirdPlace    bool                    `json:"third_place,omitempty" doc:"In a knockout, the losers of the semi-finals meet."`
	SingleFinal   bool                    `json:"single_final,omitempty" doc:"A double elimination has no second final."`
	LongerMatches []LongerMatch           `json:"longer_matches,omitempty" doc:"Other lengths for a bracket's last rounds."`
	Cycles        int                     `json:"cycles,omitempty" doc:"How often each pair of a round robin or group meets: 1 or 2."`
	Groups        int                     `json:"groups,omitempty" doc:"Up to 64; by default, groups of about four."`
	Qualifiers    int                     `json:"qualifiers,omitempty" doc:"From each group: 1 to 8, 2 by default."`
	Rounds        int                     `json:"rounds,omitempty" doc:"The length of a Swiss, or of a ladder's season: there 30 by default."`
	ApartRounds   int                     `json:"apart_rounds,omitempty" doc:"Keeps club-mates apart in so many first rounds of a Swiss or a bracket, up to 9, and in the draw of groups."`
	Swiss         tournament.SwissOptions `json:"swiss,omitzero" required:"false"`
	Options       tournament.OptionValues `json:"options,omitempty"`
	ArenaMinutes  int                     `json:"arena_minutes,omitempty" doc:"The length of an arena: up to a week, 60 by default."`
	Points        *tournament.Points      `json:"points,omitempty" doc:"2-1-0 by default."`
	CountGames    bool                    `json:"count_games,omitempty" doc:"A Swiss, round robin or group plays and scores every game of each match."`
	TieBreaks     []tournament.TieBreak   `json:"tie_breaks,omitempty" doc:"In order; each format has its own default."`
	SharedOpening bool                    `json:"shared_opening,omitempty" doc:"Every board of a round plays the same drawn opening."`

	MaxEntrants    int  `json:"max_entrants,omitempty" doc:"By default, the most that the format takes."`
	MinRating      int  `json:"min_rating,omitempty"`
	MaxRating      int  `json:"max_rating,omitempty"`
	WaitingList    bool `json:"waiting_list,omitempty" doc:"Those who find the event full wait for a place."`
	ByInvitation   bool `json:"by_invitation,omitempty" doc:"Entering takes the invitation code."`
	CheckIn        bool `json:"check_in,omitempty" doc:"The draw takes only those who have checked in."`
	CheckInMinutes int  `json:"check_in_minutes,omitempty" doc:"How long before starts_at check-in opens; by default it is always open."`

	Requirements *players.Requirements `json:"requirements,omitempty" doc:"What entrants must meet. An update without it keeps it, and an empty object clears it."`

	ManualRounds  bool `json:"manual_rounds,omitempty" doc:"Each round waits until an organiser releases it."`
	OverTheBoard  bool `json:"over_the_board,omitempty" doc:"The games are played in a room, and organisers type the results."`
	DaysPerRound  int  `json:"days_per_round,omitempty" doc:"Makes a league: each round has a play-by date, up to 90 days after the last."`
	TurnUpSeconds int  `json:"turn_up_seconds,omitempty" doc:"Time to turn up for a match: 180 by default, 30 in an arena."`
}

// ForMembers reports whether the event is for its club's members only.
func (p Plan) ForMembers() bool { return p.MembersOnly != nil && *p.MembersOnly }

// TakesApplications reports whether the event has pre-registration.
func (p Plan) TakesApplications() bool { return p.Applications != nil && *p.Applications }

// Required is what the event asks of its entrants.
func (p Plan) Required() players.Requirements {
	return *cmp.Or(p.Requirements, &players.Requirements{})
}

// VetsEntries reports whether accounts must apply too: no code or membership says who is welcome.
func (p Plan) VetsEntries() bool {
	return p.TakesApplications() && !p.ByInvitation && !p.ForMembers() && p.Visibility != storage.Private
}

// KeepingNotice fills in, from a stored plan, the hall, the pre-registration and the requirements that an update leaves out.
func (p Plan) KeepingNotice(stored Plan) Plan {
	p.Applications = cmp.Or(p.Applications, stored.Applications)
	p.Requirements = cmp.Or(p.Requirements, stored.Requirements)
	if p.Hall.IsZero() && !p.Hall.Emptied {
		p.Hall = stored.Hall
	}
	return p
}

// LongerMatch sets the length of the matches in a bracket's last rounds.
type LongerMatch struct {
	LastRounds int `json:"last_rounds" doc:"1 for the final, 2 from the semi-finals on, and so on."`
	Wins       int `json:"wins"`
	MaxGames   int `json:"max_games,omitempty" doc:"0 for no cap."`
}

// Terms are a checked plan with every default settled.
type Terms struct {
	Plan     Plan
	Settings tournament.Settings
	Rules    match.Rules
}

// Resolve checks a plan.
func (p Plan) Resolve() (t Terms, err error) {
	p.Name, p.Place = strings.TrimSpace(p.Name), strings.TrimSpace(p.Place)
	p.Description = strings.TrimSpace(strings.ReplaceAll(p.Description, "\r\n", "\n"))
	p.Seeding, p.Hall = cmp.Or(p.Seeding, tournament.ByRating), p.Hall.tidied()
	if p.Format.Traits().Continuous {
		p.ArenaMinutes = cmp.Or(p.ArenaMinutes, defaultArenaMinutes)
	}
	if !p.TakesApplications() {
		p.Applications = nil
	}
	if p.BestOfClub() == 0 {
		p.ClubRanking = nil
	}
	if p.Required().IsZero() {
		p.Requirements = nil
	}
	if p.StartsAt != nil {
		p.StartsAt = new(p.StartsAt.UTC().Truncate(time.Millisecond))
	}
	if err := cmp.Or(p.checkValues(), p.Hall.check(), p.checkTeams(), p.checkClubRanking(), p.checkCombinations()); err != nil {
		return t, err
	}
	t.Plan = p
	if t.Rules, err = p.resolveRules(); err != nil {
		return t, err
	}
	if p.CountGames && t.scoredRules().MaxGames == 0 {
		return t, fault.Invalid("count_games", "count_games_needs_cap")
	}
	if t.Settings, err = t.resolveSettings(); err != nil {
		return t, err
	}
	return t, t.checkLongerMatches()
}

func (p Plan) checkValues() error {
	err := cmp.Or(
		fault.CheckLine("name", p.Name, 1, MaxName),
		fault.CheckLine("place", p.Place, 0, MaxPlace),
		fault.CheckText("description", p.Description, 0, MaxDescription),
		fault.CheckChoice("format", p.Format, tournament.Formats()...),
		fault.CheckChoice("seeding", p.Seeding, tournament.ByRating, tournament.ByLot, tournament.ByHand),
		fault.CheckChoice("visibility", cmp.Or(p.Visibility, storage.Public), storage.Public, storage.Unlisted, storage.Private),
		fault.CheckLine("series_id", p.SeriesID, 0, MaxName),
		fault.CheckRange("arena_minutes", p.ArenaMinutes, 0, maxArenaMinutes),
		p.Required().Check(),
		fault.CheckRange("min_rating", p.MinRating, 0, MaxRating),
		fault.CheckRange("check_in_minutes", p.CheckInMinutes, 0, maxCheckInMinutes),
		fault.CheckRange("days_per_round", p.DaysPerRound, 0, MaxDaysPerRound),
		fault.CheckRange("longer_matches", len(p.LongerMatches), 0, maxLongerMatches),
	)
	return cmp.Or(err,
		checkOptional("max_entrants", p.MaxEntrants, 2, p.Format.MaxField()),
		checkOptional("max_rating", p.MaxRating, p.MinRating, MaxRating),
		checkOptional("turn_up_seconds", p.TurnUpSeconds, minTurnUpSeconds, maxTurnUpSeconds))
}

// checkOptional is CheckRange for a number of which 0 means the default.
func checkOptional(field string, value, least, most int) error {
	if value == 0 {
		return nil
	}
	return fault.CheckRange(field, value, least, most)
}

func (p Plan) checkCombinations() error {
	traits := p.Format.Traits()
	switch {
	case traits.Continuous && p.ManualRounds:
		return fault.Invalid("manual_rounds", "not_in_arena")
	case traits.Continuous && p.DaysPerRound > 0:
		return fault.Invalid("days_per_round", "not_in_arena")
	case p.OverTheBoard && p.DaysPerRound > 0:
		return fault.Invalid("days_per_round", "league_is_online")
	case p.TakesApplications() && !p.OverTheBoard:
		return fault.Invalid("applications", "applications_need_room")
	case p.SharedOpening && len(p.Rules.Openings) == 0:
		return fault.Invalid("shared_opening", "shared_opening_needs_tables")
	case p.ForMembers() && p.ClubID == "":
		return fault.Invalid("members_only", "members_only_needs_club")
	case p.SeedByClubRating && p.ClubID == "":
		return fault.Invalid("seed_by_club_rating", "club_rating_needs_club")
	case p.CountGames && !traits.CountsGames && p.Boards == 0:
		return fault.Invalid("count_games", "count_games_format")
	}
	return nil
}

func (p Plan) resolveRules() (match.Rules, error) {
	options := p.Rules
	if p.OverTheBoard {
		options.Rated = new(false)
	} else if options.Clock == nil {
		// Without a clock, an absent player could stall the event.
		options.Clock = &match.Clock{InitialSeconds: defaultInitialSeconds, IncrementSeconds: defaultIncrement}
	}
	return play.ResolveRules(options)
}

func (t Terms) resolveSettings() (tournament.Settings, error) {
	p := t.Plan
	settings := tournament.Settings{
		Format: p.Format, ThirdPlace: p.ThirdPlace, SingleFinal: p.SingleFinal, Cycles: p.Cycles,
		AnyOrder: p.DaysPerRound > 0, Groups: p.Groups, Qualifiers: p.Qualifiers, Rounds: p.Rounds, Swiss: p.Swiss,
		TieBreaks: p.TieBreaks, Options: p.Options, ApartRounds: p.ApartRounds,
	}
	if p.Points != nil {
		// To the format, no points at all would mean its default.
		if settings.Points = *p.Points; settings.Points == (tournament.Points{}) {
			return settings, SettingFault(&tournament.SettingError{Setting: "points", Problem: "are all 0"})
		}
	}
	if t.HasTeams() {
		settings.TieBreaks = nil // The format knows nothing of boards.
	} else if p.CountGames {
		settings.CountedGames = t.scoredRules().MaxGames
	}
	settings, err := settings.Normalise()
	if bad, ok := errors.AsType[*tournament.SettingError](err); ok {
		return settings, SettingFault(bad)
	}
	if err == nil && t.HasTeams() {
		return t.teamSettings(settings)
	}
	return settings, err
}

// SettingFault is the refusal of a format's setting.
func SettingFault(bad *tournament.SettingError) error {
	field := strings.Replace(bad.Setting, "counted_games", "count_games", 1)
	refusal := fault.Invalid(field, "bad_setting", "Problem", bad.Error())
	if key := "error.bad_setting." + field; i18n.English.Has(key) {
		refusal.Key = key
	}
	return refusal
}

func (t Terms) checkLongerMatches() error {
	for _, longer := range t.Plan.LongerMatches {
		options := t.Rules.Options()
		options.Wins, options.MaxGames = &longer.Wins, &longer.MaxGames
		_, err := play.ResolveRules(options)
		if err = cmp.Or(fault.CheckRange("", longer.LastRounds, 1, 2*maxLongerMatches), err); err != nil {
			refusal := fault.From(err)
			refusal.Field = "longer_matches"
			return refusal
		}
	}
	return nil
}

// FreeText points to the fields in which an organiser may write anything.
func (p *Plan) FreeText() []*string {
	return append([]*string{&p.Name, &p.Description, &p.Place}, p.Hall.freeText()...)
}
