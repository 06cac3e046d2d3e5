package deskpages_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/teams"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
)

// The clubs' names are in the order of their strength.
var leagueClubs = []string{"Aosta", "Bari", "Cuneo", "Domodossola", "Enna", "Forlì"}

// enterLeagueClubs chooses the first team among its club's members, and types the others.
func enterLeagueClubs(desk *browsertest.Page, organiser *apptest.Client) {
	squad := func(club string) []string {
		return []string{"Uno " + club, "Due " + club, "Tre " + club, "Riserva " + club}
	}
	_, members := organiser.NewClub(leagueClubs[0], squad(leagueClubs[0])...)
	for i, club := range leagueClubs {
		desk.Follow("#add-team")
		if i == 0 {
			desk.Follow("#from-club .event-chips a")
			for place, member := range members {
				desk.Fill("#team-place_"+member, fmt.Sprint(place+1))
			}
			desk.Fill("#team-captain", "@capitana")
		} else {
			desk.Fill("#team-name", club)
			desk.Fill("#team-players", strings.Join(squad(club), "\n"))
		}
		desk.Follow("#team .primary")
		desk.WaitText(".event-entrants", strings.Join(squad(club), ", "))
	}
}

func teamNamed(site *apptest.Site, id, name string) events.Team {
	all := site.Event(id).Teams()
	return all[slices.IndexFunc(all, func(team events.Team) bool { return team.Participant.Name == name })]
}

// typeEncounter gives results from the keyboard, each by its board's number and the key of its score.
func typeEncounter(desk *browsertest.Page, encounter events.TeamEncounter, keys ...string) {
	var forms []string
	for _, id := range encounter.Matches {
		forms = append(forms, "#pairing-"+id+" .desk-quick")
	}
	desk.Wait(forms[0])
	for i, key := range keys {
		desk.Keys(fmt.Sprint(encounter.Board), ".", fmt.Sprint(i+1), key)
	}
	desk.WaitGone(strings.Join(forms, ", "))
}

// strongerWins is the key by which the stronger club wins a board.
func strongerWins(encounter events.TeamEncounter) string {
	if encounter.Participants[0].Name < encounter.Participants[1].Name {
		return "a"
	}
	return "d"
}

func TestALeagueOfSixClubsWithASubstitutionAndACorrection(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	organiser, captain := site.Register("organiser"), webtest.Browser(site.Register("capitana")).Language("it").Phone()
	desk := webtest.Browser(organiser).Language("it").Go("/tournaments/new")
	desk.Fill("#name", "Campionato di prova")
	desk.Click(`[name="format"][value="round_robin"]`)
	desk.Click(`[name="venue"][value="room"]`)
	desk.Click("#team-event summary")
	desk.WaitGone("#boards")
	desk.Click("#teams")
	desk.Fill("#boards", "3")
	desk.Follow("#save")
	path := desk.Path()
	id := strings.TrimPrefix(path, "/tournaments/")
	desk.Follow("#to-desk")
	enterLeagueClubs(desk, organiser)
	desk.Go(path + "/desk").Follow(`form[action$="/start"] .button`)
	desk.WaitText("#missing-count", "9")

	// For round 2 Aosta's captain rests the third player.
	captain.Go(path).Follow(`#entry a[href*="/teams/"]`)
	captain.Fill("#line-up-board_3", teamNamed(site, id, "Aosta").Players[3].Player)
	captain.Follow(`form[action$="/line-up"] .primary`)
	captain.WaitText("form h3", "formazione consegnata")
	captain.Audit()

	// In round 1 Forlì's reserve comes in on board 2, whose result is then typed the wrong way round.
	weakest, firstRound := teamNamed(site, id, "Forlì"), site.Event(id).Encounters()
	watched := firstRound[slices.IndexFunc(firstRound, func(e events.TeamEncounter) bool { return slices.Contains(e.Teams, weakest.Player) })]
	reserve := weakest.Players[3].Player
	spectator := captain.Go(events.EncounterPath(id, watched.ID))
	desk.Follow("#pairing-" + watched.ID + " .event-manage")
	desk.Fill("#substitute-board", "2")
	desk.Fill("#substitute-player", reserve)
	desk.Follow("#substitution .primary")
	spectator.WaitText("#boards", "Riserva Forlì")
	desk.Audit()

	slip := site.Event(id).Encounters()[watched.Board-1].Boards[1]
	desk.Go(path + "/desk")
	spectator.Go("/rules") // A page that follows every result would only slow the test.
	for played := range 15 {
		encounter := site.Event(id).Encounters()[played]
		keys := []string{"s", strongerWins(encounter), strongerWins(encounter)}
		if encounter.ID == watched.ID {
			keys[1] = map[string]string{"a": "d", "d": "a"}[keys[1]]
		}
		typeEncounter(desk, encounter, keys...)
	}
	desk.Wait(".place-1")
	spectator.Go(events.EncounterPath(id, watched.ID)).WaitText("#running-score", "3–3")
	spectator.Audit()

	winner := "first"
	if slip.Pairing.First.Username == reserve {
		winner = "second"
	}
	desk.Go(path + "/rounds/rounds/1").Follow("#pairing-" + slip.Pairing.MatchID + " .event-manage")
	desk.Click(`#result [value="` + winner + `"]`)
	desk.Fill("#result-reason", "Risultato invertito")
	desk.Follow("#result .primary")
	desk.Follow(`[name="confirm"]`)
	spectator.WaitText("#running-score", map[string]string{"a": "5–1", "d": "1–5"}[strongerWins(watched)])

	// Every encounter has now gone 5–1 to the stronger club.
	spectator.Go(path + "/standings?working=1").Audit()
	var table []string
	spectator.Eval(`[...document.querySelectorAll('.event-standings tbody tr:not(.event-working-row)')].map((row) =>
		[0, 1, 2, 4].map((at) => row.cells[at].textContent.trim()).join(' '))`, &table)
	if got, want := strings.Join(table, "; "), "1 Aosta 10 25; 2 Bari 8 21; 3 Cuneo 6 17; 4 Domodossola 4 13; 5 Enna 2 9; 6 Forlì 0 5"; got != want {
		t.Errorf("the table is %q, want %q", got, want)
	}
	spectator.Go(path+"/crosstable").WaitText("tr.mine", "5–1")
	spectator.Go(path+"/board-tables?board=3").WaitText("#board-table", "Riserva Aosta")
	spectator.Go(path+"/log").WaitText(".event-log", "Sostituzione: Riserva Forlì, 2ª damiera")
	spectator.WaitText(".event-log", "Motivo: Risultato invertito")
}

func TestAnEncountersPageFollowsItsGamesOnline(t *testing.T) {
	site := apptest.New(t, apptest.FakeTime)
	players := site.RegisterAll("anna", "bruno", "carla", "dario")
	event := webtest.NewEvent(site.Register("organiser"), events.Plan{Format: tournament.RoundRobin, TeamPlan: events.TeamPlan{Boards: 2}})
	event.AddTeam(teams.TeamInput{Name: "Aosta", Players: []teams.TeamPlayer{{Username: "anna"}, {Username: "bruno"}}})
	event.AddTeam(teams.TeamInput{Name: "Bari", Players: []teams.TeamPlayer{{Username: "carla"}, {Username: "dario"}}})
	encounter := site.Event(event.Start().ID).Encounters()[0]
	page := browsertest.New(t, site.URL).Go(events.EncounterPath(event.ID, encounter.ID))
	page.WaitText("#verdict", "2 boards still to finish")

	game, picture := site.Game(*site.Match(encounter.Matches[0]).CurrentGame), "#board-"+encounter.Matches[0]
	page.Wait(picture + " .to-move .white")
	game = players.PlayFirst(game, 1)
	page.Wait(picture + " .to-move .black")
	players.Mover(game).Post("/games/"+game.ID+"/resign", nil).Want(http.StatusOK)
	site.Settle()
	page.WaitText("#running-score", "2–0")
	page.WaitText("#verdict", "1 board still to finish")
	if shown := page.Count(".event-boards li"); shown != 2 {
		t.Errorf("%d games are shown, want the finished one too", shown)
	}
}
