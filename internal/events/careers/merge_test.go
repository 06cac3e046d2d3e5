package careers_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/tournament"
)

func TestMergeMovesEverything(t *testing.T) {
	eachKeeper(t, func(t *testing.T, k keeper) {
		from := k.member(JSON{"name": "Test Duplicate", "card": "77001", "category": "Regional"})
		into := k.member(JSON{"name": "Test Survivor", "category": "National"})
		fromID := k.Get("/players/" + from).OK().String("id")
		field := append([]string{from}, k.members("Test A", "Test B", "Test C", "Test D", "Test E")...)
		won := k.Evening(JSON{"club_id": k.club}, field[:2]...)
		k.scoreSheet(won)
		swiss := k.InRoom(JSON{"format": "swiss", "rounds": 2, "manual_rounds": true}, field...)
		k.Do(http.MethodPut, "/tournaments/"+swiss+"/forbidden-pairs/"+from+"/"+field[1], nil).Want(http.StatusNoContent)
		k.Post("/tournaments/"+swiss+"/release", nil).OK()
		playRound := func() {
			for _, board := range k.Site.Event(swiss).Boards() {
				k.SetResult(swiss, board.MatchID, desk.ResultInput{Outcome: tournament.FirstWins})
			}
		}
		playRound() // The second round is now a draft.
		twin := k.Site.Twin()
		before := table(twin, won) + table(twin, swiss)

		path := "/players/" + from + "/merge"
		preview := k.Get(path + "?into=" + into).OK()
		want(t, "what moves", fmt.Sprint(preview.Int("events"), preview.Int("matches"), preview.Len("clubs")), "2 2 1")
		k.Post(path, JSON{"into": into, "preview_id": "stale"}).Refused(http.StatusConflict, "record_changed")
		merged := k.Post(path, JSON{"into": into, "preview_id": preview.String("id")}).OK()
		want(t, "details", merged.String("name")+merged.String("card")+merged.String("category"), "Test Survivor77001National")

		want(t, "standings at another server", table(twin, won)+table(twin, swiss), strings.ReplaceAll(before, from, into))
		want(t, "the duplicate's entry there", twin.Event(won).Entry(fromID) == nil, true)
		want(t, "the old handle", k.Get("/players/"+from).OK().String("username"), into)
		want(t, "games in the archive", k.archived("survivor"), 1)
		for name, rows := range dbtest.Contents(t, k.Site.Config.Storage.Location) {
			if name != "players" && strings.Contains(strings.Join(rows, "\n"), fromID) {
				t.Errorf("%s still names the duplicate", name)
			}
		}
		k.Post("/tournaments/"+swiss+"/release", nil).OK()
		playRound()
		want(t, "the Swiss", k.Get("/tournaments/"+swiss).OK().String("status"), "finished")
	})
}

func TestRefusedMergeChangesNothing(t *testing.T) {
	eachKeeper(t, func(t *testing.T, k keeper) {
		people := k.members("Test A", "Test B", "Test C")
		k.Evening(nil, people[0], people[2])
		k.Evening(JSON{"name": "Shared evening"}, people[0], people[1])
		_, others := k.Site.Register("other").NewClub("Other club", "Test D")
		kept := func() string {
			all := dbtest.Contents(t, k.Site.Config.Storage.Location)
			return fmt.Sprint(all["players"], all["handles"], all["people"], all["entries"], all["pairings"], all["matches"], all["memberships"])
		}
		before, path := kept(), "/players/"+people[0]+"/merge"
		refusal := k.Post(path, JSON{"into": people[1]}).Refused(http.StatusConflict, "merge_in_one_event")
		want(t, "the cause", strings.Contains(refusal.String("detail"), "Shared evening"), true)
		k.Post(path, JSON{"into": people[0]}).Refused(http.StatusConflict, "merge_with_self")
		k.Post(path, JSON{"into": "keeper"}).Refused(http.StatusConflict, "merge_with_account")
		k.Post(path, JSON{"into": others[0]}).Refused(http.StatusForbidden, "not_keeper")
		want(t, "the database", kept(), before)
	})
}

func TestSomeoneTypedTwiceIsMergedOnceOneHasWithdrawn(t *testing.T) {
	eachKeeper(t, func(t *testing.T, k keeper) {
		for withdrawn := range 2 {
			pair := k.members("Test Duplicate", "Test Survivor")
			id := k.Post("/tournaments", JSON{"name": "Test", "format": "round_robin", "over_the_board": true}).String("id")
			for _, handle := range pair {
				k.Post("/tournaments/"+id+"/entrants", JSON{"username": handle}).Want(http.StatusCreated)
			}
			k.Post("/tournaments/"+id+"/entries/"+pair[withdrawn]+"/withdraw", nil)
			k.Post("/players/"+pair[0]+"/merge", JSON{"into": pair[1]}).OK()
			want(t, "entrants", table(k.Site, id), "1 "+pair[1]+" 0")
			want(t, "the survivor's entry", k.Get("/players/"+pair[1]+"/results").OK().String("items.0.standing.status"), "entered")
		}
	})
}

func TestClaim(t *testing.T) {
	eachKeeper(t, func(t *testing.T, k keeper) {
		person := k.member(JSON{"name": "Test Claimant", "card": "77001"})
		id := k.Evening(JSON{"club_id": k.club}, person, k.members("Test B")[0])
		k.scoreSheet(id)
		link := func() JSON {
			return JSON{"code": k.Post("/players/"+person+"/claim-link", nil).Want(http.StatusCreated).String("code"), "shows_name": true}
		}
		expired := link()
		k.Site.Advance(15 * 24 * time.Hour)
		k.Client = k.Login()
		claimant, other := k.Site.Register("newcomer").Login(), k.Site.Register("other").Login()
		refused := func(link JSON) {
			other.Post("/me/claim", link).Refused(http.StatusUnprocessableEntity, "bad_claim_link")
		}
		refused(expired)
		revoked := link()
		k.Do(http.MethodDelete, "/players/"+person+"/claim-link", nil).Want(http.StatusNoContent)
		refused(revoked)
		replaced, valid := link(), link()
		refused(replaced)

		before := table(k.Site, id)
		want(t, "the card", claimant.Post("/me/claim", valid).OK().String("card"), "77001")
		refused(valid)
		want(t, "standings", table(k.Site, id), strings.ReplaceAll(before, person, "newcomer"))
		want(t, "the old handle", other.Get("/players/"+person).OK().String("name"), "Test Claimant")
		want(t, "membership", claimant.Get("/clubs/"+k.club).OK().String("role"), "member")
		want(t, "games by the real name", k.archived("claimant"), 1)
		k.Do(http.MethodDelete, "/players/"+person, nil).Refused(http.StatusForbidden, "not_keeper")
	})
}
