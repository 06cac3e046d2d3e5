package players_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/coretest"
	"github.com/damiera/damiera/tournament/rating"
)

// each runs a test on a few participants, whose ids are in the order of this list.
func each(t *testing.T, test func(t *testing.T, p *coretest.Process, s *players.Service)) {
	coretest.Each(t, func(t *testing.T, p *coretest.Process) {
		p.Write(func(tx *storage.Tx) error {
			return tx.AddPlayers(
				&storage.Player{ID: "1", Handle: "Test-B", Kind: storage.Account, Bot: true},
				&storage.Player{ID: "2", Handle: "test-a", Kind: storage.Account},
				&storage.Player{ID: "3", Handle: "Test-C", Kind: storage.Account},
				&storage.Player{ID: "4", Handle: "test_suspended", Kind: storage.Account, Suspended: true},
				&storage.Player{ID: "5", Handle: "test-guest", Kind: storage.Guest, Name: "Test Guest"},
				&storage.Player{ID: "6", Handle: "test-deleted", Kind: storage.Deleted},
			)
		})
		test(t, p, players.New(p.Core))
	})
}

// wantList reads a list two items at a time, and checks how they are all shown.
func wantList[T any](t *testing.T, list func(paging.Request) (paging.List[T], error), show func(T) string, want ...string) {
	t.Helper()
	var got []string
	for request := (paging.Request{Limit: 2}); len(got) <= len(want); {
		page, err := list(request)
		if err != nil {
			t.Fatal(err)
		}
		for _, item := range page.Items {
			got = append(got, show(item))
		}
		if page.Next == nil {
			break
		}
		request.Cursor = *page.Next
	}
	if !slices.Equal(got, want) {
		t.Errorf("the list is %q, want %q", got, want)
	}
}

func name(card players.Card) string { return card.Name }

func rated(playerID, variant string, value, deviation float64) storage.Rating {
	return storage.Rating{
		PlayerID: playerID, Variant: variant, Rating: rating.Rating{Value: value, Deviation: deviation}, Wins: 3, Draws: 2, Losses: 1,
	}
}

func TestAProfileIsFoundInAnyCaseAndRoundsItsRatings(t *testing.T) {
	each(t, func(t *testing.T, p *coretest.Process, s *players.Service) {
		p.Write(func(tx *storage.Tx) error { return tx.Insert([]storage.Rating{rated("1", "italian", 1612.5, 110.6)}) })
		p.Write(func(tx *storage.Tx) error { return tx.SetConnections("node", []string{"1"}, nil) })
		for handle, want := range map[string]string{
			"TEST-b":         "{1 Test-B Test-B account true} online true, suspended false: [{italian {1613 true} 111 {3 2 1}}]",
			"test_suspended": "{4 test_suspended test_suspended account false} online false, suspended true: []",
			"test-guest":     "{5 test-guest Test Guest guest false} online false, suspended false: []",
		} {
			profile, err := s.Profile(t.Context(), handle)
			if err != nil {
				t.Fatal(err)
			}
			got := fmt.Sprintf("%v online %v, suspended %v: %v", profile.Card, profile.Online, profile.Suspended, profile.Ratings)
			if got != want || profile.Ratings == nil {
				t.Errorf("%s is %s", handle, got)
			}
		}
		if _, err := s.Profile(t.Context(), "test-nobody"); !fault.Is(err, "not_found") {
			t.Errorf("an unknown handle: %v", err)
		}
		if suspended, err := s.Suspended(t.Context(), "1", "4"); err != nil || suspended["1"] || !suspended["4"] {
			t.Errorf("suspended %v, %v", suspended, err)
		}
	})
}

func TestSearchFindsOnlyAccountsAndTakesItsPrefixAsText(t *testing.T) {
	each(t, func(t *testing.T, _ *coretest.Process, s *players.Service) {
		for prefix, want := range map[string][]string{
			"":       {"test-a", "Test-B", "Test-C", "test_suspended"},
			"TEST-":  {"test-a", "Test-B", "Test-C"},
			"test-b": {"Test-B"},
			"test_":  {"test_suspended"},
			"%":      nil,
		} {
			wantList(t, func(r paging.Request) (paging.List[players.Card], error) { return s.Search(t.Context(), prefix, r) }, name, want...)
		}
		if _, err := s.Search(t.Context(), strings.Repeat("a", 41), paging.Request{}); !fault.Is(err, "too_long") {
			t.Errorf("a long prefix: %v", err)
		}
	})
}

func TestWhoeverIsOnlineTwiceIsListedOnce(t *testing.T) {
	each(t, func(t *testing.T, p *coretest.Process, s *players.Service) {
		p.Write(func(tx *storage.Tx) error { return tx.SetConnections("here", []string{"1", "2"}, nil) })
		p.Write(func(tx *storage.Tx) error { return tx.SetConnections("there", []string{"2", "3"}, nil) })
		wantList(t, func(r paging.Request) (paging.List[players.Card], error) { return s.Online(t.Context(), r) }, name,
			"Test-C", "test-a", "Test-B")
		if count, err := s.CountOnline(t.Context()); err != nil || count != 3 {
			t.Errorf("%d are online, %v", count, err)
		}
	})
}

func TestALeaderboardRanksSettledAccountsInGoodStanding(t *testing.T) {
	each(t, func(t *testing.T, p *coretest.Process, s *players.Service) {
		p.Write(func(tx *storage.Tx) error {
			return tx.Insert([]storage.Rating{
				rated("1", "italian", 1500, 110), rated("2", "italian", 1700, 110.1), rated("3", "italian", 1600, 50),
				rated("4", "italian", 2000, 50), rated("5", "italian", 2000, 50), rated("6", "italian", 2000, 50),
				rated("1", "english", 1900, 50),
			})
		})
		for provisional, want := range map[bool][]string{
			false: {"1 Test-C {1600 false}", "2 Test-B {1500 false}"},
			true:  {"1 test-a {1700 true}", "2 Test-C {1600 false}", "3 Test-B {1500 false}"},
		} {
			wantList(t, func(r paging.Request) (paging.List[players.Leader], error) {
				return s.Leaderboard(t.Context(), "italian", provisional, r)
			}, func(l players.Leader) string { return fmt.Sprintf("%d %s %v", l.Rank, l.Player.Name, l.Strength) }, want...)
		}
		_, board := s.Leaderboard(t.Context(), "chess", false, paging.Request{})
		_, history := s.RatingHistory(t.Context(), auth.Actor{}, "test-a", "chess", paging.Request{})
		if !fault.Is(board, "unknown_value") || !fault.Is(history, "unknown_value") {
			t.Errorf("an unknown variant: %v and %v", board, history)
		}
	})
}

func TestRivalsAreSeenFromBothSidesTheMostFrequentFirst(t *testing.T) {
	each(t, func(t *testing.T, p *coretest.Process, s *players.Service) {
		for _, games := range []storage.Rivalry{
			{PlayerID: "2", OpponentID: "1", Wins: 2},
			{PlayerID: "2", OpponentID: "3", Wins: 1, Draws: 2},
			{PlayerID: "3", OpponentID: "2", Wins: 3},
			{PlayerID: "5", OpponentID: "2", Draws: 1},
		} {
			p.Write(func(tx *storage.Tx) error { return tx.AddToRivalry(games) })
		}
		wantRivals := func(handle, against string, want ...string) {
			t.Helper()
			wantList(t, func(r paging.Request) (paging.List[players.Rival], error) {
				return s.Rivals(t.Context(), auth.Actor{}, handle, against, r)
			},
				func(r players.Rival) string { return fmt.Sprintf("%s %v", r.Opponent.Name, r.Record) }, want...)
		}
		wantRivals("test-a", "", "Test-C {1 2 3}", "Test-B {2 0 0}", "Test Guest {0 1 0}")
		wantRivals("test-b", "test-a", "test-a {0 0 2}")
		wantRivals("test-b", "test-c")
		if _, err := s.Rivals(t.Context(), auth.Actor{}, "test-a", "test-nobody", paging.Request{}); !fault.Is(err, "not_found") {
			t.Errorf("against nobody: %v", err)
		}
	})
}
