package entries

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/roster"
)

// EnterTeam gives a stored team, which has its members, a place. After the draw it is a latecomer.
func EnterTeam(c *running.Change, entry storage.Entry) error { return addEntries(c, entry) }

// leftOut reports whether an entry is that of a team which missed the check-in.
func leftOut(s *state.State, entry *storage.Entry) bool {
	return s.HasTeams() && entry.State == storage.EntryAbsent
}

// admitTeam lets such a team in, as a latecomer.
func admitTeam(c *running.Change, team *storage.Entry, reason string) error {
	if c.NoRoom() {
		return fault.Conflict("tournament_full")
	}
	if err := addEntries(c, *team); err != nil {
		return err
	}
	return cmp.Or(c.Notify(storage.Notice{Code: "tournament_entered"}, team.PlayerID),
		c.Log(storage.DeskAct{Act: events.ActEntrantAdded, PlayerID: team.PlayerID, Text: reason}))
}

// SetMembers makes some people a team's players, in their order, on the terms on which
// an organiser enters anyone. It returns their ids. Whoever else was in the team leaves it.
func SetMembers(c *running.Change, teamID string, listed []NewEntrant) (playerIDs []string, err error) {
	earlier := c.Members(teamID)
	for _, member := range earlier {
		playerIDs = append(playerIDs, member.PlayerID)
	}
	known, err := c.Tx.Players(playerIDs...)
	if err != nil {
		return nil, err
	}
	playerIDs = nil
	for i, entrant := range listed {
		playerID, err := setMember(c, teamID, entrant, known, playerIDs)
		if err != nil {
			return nil, aboutPlayer(err, i+1, entrant)
		}
		playerIDs = append(playerIDs, playerID)
		c.EditEntry(c.Entry(playerID)).TeamOrder = i + 1
	}
	for _, member := range earlier {
		if !state.InTeam(member) || slices.Contains(playerIDs, member.PlayerID) {
			continue
		}
		if len(openBoardsOf(c.State, member.PlayerID)) > 0 {
			return nil, playerFault("team_player_at_board", known[member.PlayerID])
		}
		if err := cmp.Or(dropMember(c, c.EditEntry(member)), c.Notify(storage.Notice{Code: "tournament_withdrawn"}, member.PlayerID)); err != nil {
			return nil, err
		}
	}
	return playerIDs, nil
}

// setMember enrols someone unless they are in the team. Known are its earlier members, and placed those listed so far.
func setMember(c *running.Change, teamID string, entrant NewEntrant, known map[string]*storage.Player, placed []string) (string, error) {
	if err := entrant.tidy(); err != nil {
		return "", err
	}
	player, err := namedMember(c, entrant, known, placed)
	if err != nil {
		return "", err
	}
	switch entry := c.Entry(player.ID); {
	case slices.Contains(placed, player.ID):
		return "", playerFault("team_player_twice", player)
	case entry != nil && entry.Disqualified:
		return "", playerFault("team_player_disqualified", player)
	case c.TeamOf(player.ID) != "" && c.TeamOf(player.ID) != teamID:
		return "", playerFault("team_player_taken", player)
	case state.InTeam(entry):
		return player.ID, nil
	case c.TeamOf(player.ID) != "":
		err = refuseReturn(c, player)
	case entrant.Username != "" && entrant.Level == 0:
		err = refuseStored(c, player)
	}
	if err != nil {
		return "", err
	}
	enrolment := Enrolment{Player: player, Club: entrant.Club, Category: entrant.Category, Rating: entrant.Rating}
	return player.ID, enrol(c, []Enrolment{enrolment}, func(c *running.Change, entries ...storage.Entry) error {
		return addMember(c, teamID, entries[0])
	})
}

// namedMember is participant, but takes a name that the team has already for the same person, and refuses no handle.
func namedMember(c *running.Change, entrant NewEntrant, known map[string]*storage.Player, placed []string) (*storage.Player, error) {
	if entrant.Level == 0 && entrant.Username != "" {
		if err := fault.CheckLine("username", entrant.Username, 1, events.MaxName); err != nil {
			return nil, err
		}
		return c.Tx.Unaffected().PlayerByHandle(entrant.Username)
	}
	for _, player := range known {
		same := player.Kind == storage.Guest && roster.NameKey(player.Name) == roster.NameKey(entrant.Name)
		if same && entrant.Level == 0 && !slices.Contains(placed, player.ID) {
			return player, nil
		}
	}
	return participant(c, entrant)
}

func addMember(c *running.Change, teamID string, entry storage.Entry) error {
	entry.TournamentID, entry.EnteredAt, entry.State, entry.TeamID = c.Row.ID, c.Tx.Now.Wall, storage.EntryMember, teamID
	entry.Position, entry.Lot, entry.CheckedIn = len(c.Entries), 1+rand.IntN(state.MaxLot), false
	if earlier := c.Entry(entry.PlayerID); earlier != nil {
		entry.Position, entry.Lot = earlier.Position, earlier.Lot
	} else if len(c.Entries) >= state.MaxEntries {
		return fault.Conflict("tournament_full")
	}
	c.StoreEntry(&entry)
	return nil
}

func playerFault(code string, player *storage.Player) error {
	refusal := fault.Conflict(code, "Name", players.CardOf(player).Name).With("player", player.Handle)
	refusal.Field = "players"
	return refusal
}

// aboutPlayer makes the refusal of one of a team's players say which.
func aboutPlayer(err error, number int, entrant NewEntrant) error {
	refusal := *fault.From(err)
	switch refusal.Code {
	case "not_found":
		refusal = *fault.Invalid("", "unknown_player")
		fallthrough
	case "account_needed", "cannot_be_entered", "entered_already":
		refusal.Key, refusal.Args = "error.team_player."+refusal.Code, []any{"Name", cmp.Or(entrant.Username, entrant.Name), "Number", number}
	}
	if refusal.Status() >= 500 {
		return err
	}
	refusal.Field = "players"
	return refusal.With("number", number)
}

func openBoardsOf(s *state.State, playerID string) []*storage.Pairing {
	return slices.DeleteFunc(s.OpenMatches(), func(p *storage.Pairing) bool { return !state.Plays(p, playerID) })
}

// dropMember takes a player out of their team, and forfeits their open boards. Whoever has sat at one stays bound to it.
func dropMember(c *running.Change, member *storage.Entry) error {
	if team := c.Entry(member.TeamID); team != nil && team.CaptainID == member.PlayerID {
		c.EditEntry(team).CaptainID = ""
	}
	if !slices.ContainsFunc(c.TeamBoards, func(p *storage.Pairing) bool { return !p.Voided && state.Plays(p, member.PlayerID) }) {
		member.State = storage.EntryLeft
		return nil
	}
	member.Departure = tournament.ExitRetired
	for _, p := range openBoardsOf(c.State, member.PlayerID) {
		err := c.WithMatch(p, func(_ *storage.Tx, m *storage.Match) error {
			if m.Status.Over() {
				return nil
			}
			return c.Forfeit(c.EditPairing(p), m, m.SideOf(member.PlayerID).Other())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// disband frees the players and the captain of a team that goes before the draw. Any other entrant has none.
func disband(c *running.Change, team *storage.Entry) {
	if !c.HasTeams() {
		return
	}
	team.CaptainID, team.LineUps = "", nil
	for _, member := range c.Members(team.PlayerID) {
		member = c.EditEntry(member)
		member.State, member.Departure, member.Disqualified = storage.EntryLeft, "", false
	}
}

func hasTeamPart(s *state.State, playerID string) bool {
	return state.InTeam(s.Entry(playerID)) || len(s.Captained(playerID)) > 0
}

// leaveTeams ends someone's part as a player and as a captain. Their teams stay.
func leaveTeams(c *running.Change, playerID string) error {
	for _, team := range c.Captained(playerID) {
		c.EditEntry(team).CaptainID = ""
	}
	entry := c.Entry(playerID)
	if !state.InTeam(entry) {
		return nil
	}
	if err := dropMember(c, c.EditEntry(entry)); err != nil || !c.Started() {
		return err
	}
	return c.Log(storage.DeskAct{Act: events.ActWithdrawn, PlayerID: playerID})
}

// refuseReturn says why someone who left a team cannot be put back in it, or is nil.
func refuseReturn(c *running.Change, player *storage.Player) error {
	blocked, err := c.Tx.EitherBlocks(c.Actor.PlayerID, player.ID)
	if blocked || player.Suspended || player.Kind == storage.Deleted {
		return fault.Conflict("cannot_be_entered")
	}
	return err
}

// returnToTeam puts a player back at the end of their team's list.
func returnToTeam(c *running.Change, member *storage.Entry, reason string) error {
	player, err := c.Tx.Player(member.PlayerID)
	if err != nil {
		return err
	}
	size := len(state.Available(c.Members(member.TeamID)))
	if size >= events.MaxTeamPlayers {
		return fault.Invalid("players", "team_size", "Max", events.MaxTeamPlayers)
	}
	member.Departure, member.TeamOrder = "", events.MaxTeamPlayers+size
	return cmp.Or(refuseReturn(c, player), c.Log(storage.DeskAct{Act: events.ActReturned, PlayerID: member.PlayerID, Text: reason}))
}
