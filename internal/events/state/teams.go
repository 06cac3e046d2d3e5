package state

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// InTeam reports whether an entry, which may be nil, is that of someone who can be fielded.
func InTeam(e *storage.Entry) bool {
	return e != nil && e.State == storage.EntryMember && e.Departure == ""
}

// RefuseMember refuses, for a team's player, an act that is for the team.
func RefuseMember(e *storage.Entry) error {
	if e.State == storage.EntryMember {
		return fault.Conflict("whole_team_only")
	}
	return nil
}

// TeamOf returns the id of the team for which someone plays or has played, or "".
func (s *State) TeamOf(playerID string) string {
	if entry := s.Entry(playerID); entry != nil && entry.State == storage.EntryMember {
		return entry.TeamID
	}
	return ""
}

// Fields reports whether a participant is in a pairing, or is the team of someone who is.
func (s *State) Fields(p *storage.Pairing, id string) bool {
	return Plays(p, id) || IsTeamBoard(p) && (s.Entry(p.FirstID).TeamID == id || s.Entry(p.SecondID).TeamID == id)
}

// IsTeam reports whether an entry, which may be nil, is that of a team in the event.
func (s *State) IsTeam(e *storage.Entry) bool {
	return s.HasTeams() && Admitted(e) && e.State != storage.EntryMember
}

// Members returns a team's players in order, and then those who have left it.
func (s *State) Members(teamID string) []*storage.Entry { return s.Lists()[teamID] }

func (s *State) indexLists() map[string][]*storage.Entry {
	lists := map[string][]*storage.Entry{}
	for _, entry := range s.Entries {
		if entry.State == storage.EntryMember {
			lists[entry.TeamID] = append(lists[entry.TeamID], entry)
		}
	}
	for _, list := range lists {
		slices.SortStableFunc(list, func(a, b *storage.Entry) int {
			return cmp.Or(cmp.Compare(a.Departure, b.Departure), cmp.Compare(a.TeamOrder, b.TeamOrder))
		})
	}
	return lists
}

// Available returns the ids of those among a team's members who can be fielded.
func Available(members []*storage.Entry) (playerIDs []string) {
	for _, member := range members {
		if InTeam(member) {
			playerIDs = append(playerIDs, member.PlayerID)
		}
	}
	return playerIDs
}

// Captained returns the teams whose captain someone is.
func (s *State) Captained(playerID string) (teams []*storage.Entry) {
	for _, entry := range s.Entries {
		if entry.CaptainID != "" && entry.CaptainID == playerID {
			teams = append(teams, entry)
		}
	}
	return teams
}

// TeamsOf returns the teams taking part for which someone plays or is captain.
func (s *State) TeamsOf(playerID string) []*storage.Entry {
	teams := s.Captained(playerID)
	if entry := s.Entry(playerID); InTeam(entry) && !slices.Contains(teams, s.Entry(entry.TeamID)) {
		teams = append(teams, s.Entry(entry.TeamID))
	}
	return slices.DeleteFunc(teams, func(e *storage.Entry) bool { return !TakesPart(e) })
}

// TeamMark names what an organiser sees of a team before changing it.
func TeamMark(name string, entry *storage.Entry, members []*storage.Entry) string {
	return events.MarkOf([]any{name, entry.Club, entry.CaptainID, Available(members)})
}

// TeamRating is the mean rating of the rated among the players whom a team fields by default, or 0.
func (s *State) TeamRating(members []*storage.Entry) int {
	sum, rated := 0, 0
	for _, member := range members[:min(len(members), s.Plan.Boards)] {
		if InTeam(member) && member.Rating > 0 {
			sum, rated = sum+member.Rating, rated+1
		}
	}
	return (sum + rated/2) / max(rated, 1)
}

// LineUpRound is the number under which the line-up for a slot is kept: 0 anywhere in a bracket.
func LineUpRound(slot tournament.Slot) int {
	if slot.Stage.NeedsWinner() {
		return 0
	}
	return slot.Round
}

// LineUp returns who would sit at a team's boards in a round, and whether the team said so.
// A team that has withdrawn fields nobody.
func (s *State) LineUp(entry *storage.Entry, members []*storage.Entry, round int) (seats []string, given bool) {
	if entry.Departure != "" {
		return make([]string, s.Plan.Boards), false
	}
	playerIDs := make([]string, len(entry.LineUps[round]))
	for i, position := range entry.LineUps[round] {
		if position >= 0 {
			playerIDs[i] = s.Entries[position].PlayerID
		}
	}
	return s.TeamRules().LineUp(Available(members), playerIDs)
}
