package clubratings

import (
	"cmp"
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/damiera/damiera/internal/events/running"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/rating"
)

const (
	// idlePeriod is the rest that makes a rating less sure by one rating period.
	idlePeriod = 7 * 24 * time.Hour
	// sitting is how far apart the rounds of a tournament may be, and make one step of a history.
	sitting = 12 * time.Hour
	// MaxHistory is how many steps of a history are kept.
	MaxHistory  = 100
	rowsAtATime = 100
)

// period is one round of a tournament.
type period struct {
	source
	tournamentID string
	at           instant.Wall
	meetings     []rating.Meeting
}

// rate works out all of a club's ratings, and stores those that differ.
func (s *Service) rate(ctx context.Context, clubID string) error {
	var version *storage.ClubRatingVersion
	var periods []*period
	var stored []storage.ClubRating
	err := s.DB.Snapshot(ctx, func(r storage.Reader) (err error) {
		if version, err = r.ClubRatingVersion(clubID); err != nil {
			return err
		}
		if periods, err = periodsOf(r, clubID); err != nil {
			return err
		}
		stored, err = r.ClubRatings(storage.ClubRating{ClubID: clubID})
		return err
	})
	if err != nil {
		return err
	}
	changed, gone := differences(stored, replay(periods))
	err = s.inPieces(ctx, *version, changed, func(tx *storage.Tx, rows []storage.ClubRating) error { return tx.Upsert(rows) })
	if err == nil {
		err = s.inPieces(ctx, *version, gone, func(tx *storage.Tx, rows []storage.ClubRating) error { return tx.Delete(rows) })
	}
	if errors.Is(err, running.ErrOvertaken) {
		return nil // The later change has stored a job of its own.
	}
	return err
}

// inPieces writes rows in short transactions, for as long as what they come from stays as it was.
func (s *Service) inPieces(
	ctx context.Context, from storage.ClubRatingVersion, rows []storage.ClubRating, write func(*storage.Tx, []storage.ClubRating) error,
) error {
	for piece := range slices.Chunk(rows, rowsAtATime) {
		err := s.DB.Write(ctx, func(tx *storage.Tx) error {
			if now, err := tx.LockClubRatingVersion(from.ClubID); err != nil || *now != from {
				return cmp.Or(err, running.ErrOvertaken)
			}
			return write(tx, piece)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// periodsOf lists the rounds that a club has played over the board, in the order in which they were paired.
func periodsOf(r storage.Reader, clubID string) (periods []*period, err error) {
	rows, err := r.StartedTournamentsOf(clubID)
	if err != nil {
		return nil, err
	}
	sources := make(map[string]source, len(rows))
	for _, row := range rows {
		if sources[row.ID], err = storedSourceOf(row); err != nil {
			return nil, err
		}
	}
	type round struct {
		tournamentID string
		stage        tournament.Stage
		number       int
	}
	byRound := map[round]*period{}
	played, err := r.PlayedPairingsOf(clubID)
	for _, p := range played {
		if sources[p.TournamentID] == (source{}) || p.FirstWins+p.SecondWins+p.Draws == 0 {
			continue
		}
		key := round{p.TournamentID, p.Stage, p.Round}
		if byRound[key] == nil {
			byRound[key] = &period{source: sources[p.TournamentID], tournamentID: p.TournamentID, at: p.PairedAt}
			periods = append(periods, byRound[key])
		}
		byRound[key].meetings = append(byRound[key].meetings, p.Meeting)
	}
	return periods, err
}

// list is one of a club's rating lists, and line is a player's place in it.
type (
	list struct {
		audience storage.Audience
		variant  string
	}
	line struct {
		list
		playerID string
	}
)

func replay(periods []*period) map[line]storage.ClubRating {
	pools, rows := map[list]rating.Pool{}, map[line]storage.ClubRating{}
	rateIn := func(l list, p *period) {
		if pools[l] == nil {
			pools[l] = rating.Pool{}
		}
		pools[l].Rate(p.at.Time(), idlePeriod, p.meetings)
		for _, m := range p.meetings {
			for _, id := range [2]string{m.First, m.Second} {
				r, key := pools[l][id], line{l, id}
				rows[key] = storage.ClubRating{
					ClubID: p.clubID, Audience: l.audience, Variant: l.variant, PlayerID: id,
					Value: r.Value, Deviation: r.Deviation, Wins: r.Wins, Draws: r.Draws, Losses: r.Losses, PlayedAt: p.at,
					History: extended(rows[key].History, storage.ClubRatingStep{TournamentID: p.tournamentID, At: p.at, Rating: int(math.Round(r.Value))}),
				}
			}
		}
	}
	for _, p := range periods {
		if rateIn(list{storage.ForMembers, p.variant}, p); p.public {
			rateIn(list{storage.ForEveryone, p.variant}, p)
		}
	}
	return rows
}

func extended(history []storage.ClubRatingStep, step storage.ClubRatingStep) []storage.ClubRatingStep {
	if last := len(history) - 1; last >= 0 && history[last].TournamentID == step.TournamentID && step.At.Sub(history[last].At) < sitting {
		history = history[:last]
	}
	return append(history[max(0, len(history)+1-MaxHistory):], step)
}

// differences says what to write and what to delete, to make the stored rows the wanted ones.
func differences(stored []storage.ClubRating, wanted map[line]storage.ClubRating) (changed, gone []storage.ClubRating) {
	for _, row := range stored {
		key := line{list{row.Audience, row.Variant}, row.PlayerID}
		if want, stays := wanted[key]; !stays {
			gone = append(gone, row)
		} else if reflect.DeepEqual(want, row) {
			delete(wanted, key)
		}
	}
	for _, row := range wanted {
		changed = append(changed, row)
	}
	return changed, gone
}
