package main

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events/swissdesk"
	"github.com/damiera/damiera/internal/notify/notifications"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/notifydb"
)

// testName has random letters, which scatter over an index as real names do.
func testName() string {
	letters := strings.ToLower(rand.Text())
	return "Test " + letters[:6] + " " + letters[6:14]
}

// rosterOf lists new people, half of them minors, in teams if it is given their names.
func rosterOf(people int, team func(i int) string) []byte {
	roster := []byte("name,card,birth year,rating,club")
	if team != nil {
		roster = append(roster, ",team"...)
	}
	for i := range people {
		name, card, club := testName(), fmt.Sprint(100_000+i), fmt.Sprint("Test Club ", i%50)
		if team != nil {
			card = ids.Random(8)
		}
		if roster = fmt.Appendf(roster, "\n%s,%s,%d,%d,%s", name, card, time.Now().Year()-10-i%2*30, 1000+i%1000, club); team != nil {
			roster = append(roster, ","+team(i)...)
		}
	}
	return roster
}

// trfOf is a finished Swiss in which the upper half has beaten the lower.
func trfOf(players, rounds int) []byte {
	var file bytes.Buffer
	fmt.Fprintf(&file, "012 Load test\nXXR %d\nXXC white1\n", rounds)
	half := players / 2
	for i := range players {
		points, result, other := rounds, "1", half
		if i >= half {
			points, result, other = 0, "0", 0
		}
		fmt.Fprintf(&file, "001 %4d      %-33s %4d %27s%2d.0 %4d", i+1, testName(), 2600-i/5, "", points, i+1)
		for round := range rounds {
			opponent, colour := other+(i+round)%half, "wb"[round%2]
			if i >= half {
				opponent, colour = (i-round+half)%half, "bw"[round%2]
			}
			fmt.Fprintf(&file, "  %4d %c %s", opponent+1, colour, result)
		}
		file.WriteByte('\n')
	}
	return file.Bytes()
}

// accounts is a roster of accounts, each of which wants a push for every round.
func (d *arbiter) accounts(count int) []byte {
	if d.usernames == nil {
		d.prepare(func() error { return d.DB.WriteLarge(d.ctx, d.addAccounts) })
	}
	return []byte("account\n" + strings.Join(d.usernames[:min(count, len(d.usernames))], "\n"))
}

func (d *arbiter) addAccounts(tx *storage.Tx) error {
	var players []*storage.Player
	var sessions []storage.Session
	var recipients []notifydb.Recipient
	var devices []notifydb.Subscription
	d.usernames = nil
	for range mostEntrants {
		id, username := ids.New(), "load-"+ids.Random(10)
		d.usernames = append(d.usernames, username)
		players = append(players, &storage.Player{ID: id, Handle: username, Kind: storage.Account})
		sessions = append(sessions, storage.Session{ID: id, PlayerID: id, Kind: storage.BrowserSession, Scopes: auth.AllScopes()})
		recipients = append(recipients, notifydb.Recipient{PlayerID: id, Push: []string{notifications.Round}, Mail: []string{}, UnsubscribeToken: id})
		devices = append(devices, notifydb.Subscription{ID: id, PlayerID: id, SessionID: id, Endpoint: d.receiver + "/" + id})
	}
	return cmp.Or(tx.AddPlayers(players...), tx.Insert(sessions), tx.Insert(recipients), tx.Insert(devices))
}

// handlesIn lists those of a tournament's entrants.
func (d *arbiter) handlesIn(id string) (handles []string) {
	d.prepare(func() error {
		entrants, err := d.DB.Read(d.ctx).EntrantPlayers(id)
		for _, entrant := range entrants {
			handles = append(handles, entrant.Handle)
		}
		return err
	})
	return handles
}

// neighbours pairs a tournament's entrants two by two, after moving them on by some seats.
func (d *arbiter) neighbours(id string, shift int) (boards []swissdesk.HandPairing) {
	handles := d.handlesIn(id)
	for i := shift; i < len(handles)+shift; i += 2 {
		boards = append(boards, swissdesk.HandPairing{First: handles[i], Second: handles[(i+1)%len(handles)]})
	}
	return boards
}
