package privacy

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/archive"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
)

var exports = limits.Rate{Name: "export-account", Burst: 5, Every: 10 * time.Minute}

// Export is a player's data, ready to be streamed as one JSON object.
type Export struct {
	Filename string
	Write    func(io.Writer) error
}

// Export gathers everything that is kept about the actor, but for hashes of
// secrets and what others have reported.
func (s *Service) Export(ctx context.Context, actor auth.Actor) (*Export, error) {
	if err := actor.Require(auth.ScopeAccount); err != nil {
		return nil, err
	}
	if err := s.Limits.Attempt(ctx, exports, actor.PlayerID); err != nil {
		return nil, err
	}
	account, err := s.summarise(ctx, actor)
	if err != nil {
		return nil, err
	}
	return &Export{Filename: "damiera-" + account.Username + ".json", Write: func(out io.Writer) error {
		w := &exporter{Reader: s.DB.Read(ctx), playerID: actor.PlayerID, out: bufio.NewWriter(out)}
		w.imported = s.archive.GamesImportedBy(ctx, actor.PlayerID)
		w.write("{\n\"exported_at\": %s", s.DB.Estimate().Wall.Time())
		w.write(",\n\"account\": %s", account)
		w.writeLists()
		if w.err != nil {
			return w.err
		}
		fmt.Fprintln(w.out, "\n}")
		return w.out.Flush()
	}}, nil
}

func (s *Service) summarise(ctx context.Context, actor auth.Actor) (all exportedAccount, err error) {
	account, err := s.accounts.Account(ctx, actor)
	if err != nil {
		return all, err
	}
	all.Account = *account
	if all.Sessions, err = s.accounts.Sessions(ctx, actor); err != nil {
		return all, err
	}
	if all.Tokens, err = s.accounts.Tokens(ctx, actor); err != nil {
		return all, err
	}
	profile, err := players.New(s.Core).Profile(ctx, all.Username)
	if err != nil {
		return all, err
	}
	r := s.DB.Read(ctx)
	handles, err := r.Handles(actor.PlayerID)
	if err != nil {
		return all, err
	}
	own, err := persons.Read(r, actor.PlayerID)
	if err != nil {
		return all, err
	}
	all.Person = own.Record()
	if all.Class, err = r.ClassOf(actor.PlayerID); err != nil {
		return all, err
	}
	all.Ratings, all.Blocked = profile.Ratings, []string{}
	all.FormerUsernames = slices.DeleteFunc(handles, func(h string) bool { return strings.EqualFold(h, all.Username) })
	if all.Notifications, err = notificationsOf(r, actor); err != nil {
		return all, err
	}
	email, err := r.Email(actor.PlayerID)
	if err != nil {
		return all, err
	}
	if email != nil {
		all.Email = &exportedEmail{email.Address, email.Verified, email.PendingAddress, email.Language}
	}
	blocked, err := r.BlockedBy(actor.PlayerID)
	for _, player := range blocked {
		all.Blocked = append(all.Blocked, player.Handle)
	}
	return all, err
}

// exporter writes until its first error, which it keeps.
type exporter struct {
	storage.Reader
	playerID string
	imported iter.Seq2[archive.OwnedGame, error]
	out      *bufio.Writer
	err      error
}

func (w *exporter) write(format string, value any) {
	var encoded []byte
	if w.err == nil {
		encoded, w.err = json.Marshal(value)
	}
	if w.err == nil {
		_, w.err = fmt.Fprintf(w.out, format, encoded)
	}
}

func writeList[T any](w *exporter, name string, items iter.Seq2[T, error]) {
	w.write(",\n%s: [", name)
	format := "\n%s"
	for item, err := range items {
		if w.err = cmp.Or(w.err, err); w.err != nil {
			return
		}
		w.write(format, item)
		format = ",\n%s"
	}
	fmt.Fprint(w.out, "]")
}

// writePages is writeList for the player's records that are read a page at a time.
func writePages[T any, Shown interface{ key() string }](
	w *exporter, name string, find func(string, paging.Window) ([]T, error), show func(T) Shown,
) {
	writeList(w, name, func(yield func(Shown, error) bool) {
		for window, more := (paging.Window{Size: paging.MaxLimit}), true; more; {
			records, err := find(w.playerID, window)
			if err != nil {
				yield(*new(Shown), err)
				return
			}
			for _, record := range records {
				shown := show(record)
				if window.After = shown.key(); !yield(shown, nil) {
					return
				}
			}
			more = len(records) == window.Fetch()
		}
	})
}
