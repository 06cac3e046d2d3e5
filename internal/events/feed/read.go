package feed

import (
	"context"
	"encoding/base64"
	"strconv"
	"time"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage/feeddb"
	"github.com/damiera/damiera/tournament/match"
)

// FeedQuery asks for what follows a cursor.
type FeedQuery struct {
	paging.Request
	From string `query:"from" enum:"start,now" doc:"Where to begin without a cursor; start by default."`
}

// FeedPage is a stretch of the feed.
type FeedPage struct {
	Items []FeedResult `json:"items" nullable:"false"`
	Next  string       `json:"next" doc:"Never null: the cursor with which to ask again, now or later."`
}

// FeedResult is a result as it was stored.
type FeedResult struct {
	ID           string         `json:"id" doc:"Of this item."`
	Kind         string         `json:"kind" enum:"recorded,corrected,retracted"`
	MatchID      string         `json:"match_id"`
	TournamentID *string        `json:"tournament_id" doc:"Null for a challenge."`
	Outcome      *match.Outcome `json:"outcome" enum:"first,second,draw,neither" doc:"Neither is a double forfeit. Null if the result was taken back."`
	Reason       string         `json:"reason,omitempty" doc:"As a match's."`
	First        players.Card   `json:"first"`
	Second       players.Card   `json:"second"`
	FirstGames   int            `json:"first_games"`
	SecondGames  int            `json:"second_games"`
	DrawnGames   int            `json:"drawn_games"`
	StoredAt     time.Time      `json:"stored_at"`
}

// Read returns the results that follow the query's cursor, up to the last one acknowledged.
func (s *Service) Read(ctx context.Context, query FeedQuery) (FeedPage, error) {
	window, err := query.Window()
	if err != nil {
		return FeedPage{}, err
	}
	var after int64
	if window.After != "" {
		if after, err = strconv.ParseInt(window.After, 10, 64); err != nil || after < 0 {
			return FeedPage{}, fault.Invalid("cursor", "bad_cursor")
		}
	}
	if err := s.numberWaiting(ctx); err != nil {
		return FeedPage{}, err
	}
	r := s.DB.Read(ctx)
	if window.After == "" && query.From == "now" {
		if after, err = feeddb.LastNumber(r); err != nil {
			return FeedPage{}, err
		}
	}
	entries, err := feeddb.After(r, after, window.Size)
	if err != nil {
		return FeedPage{}, err
	}
	var playerIDs []string
	for _, entry := range entries {
		playerIDs, after = append(playerIDs, entry.FirstID, entry.SecondID), entry.Number
	}
	cards, err := players.Cards(r, playerIDs...)
	page := FeedPage{Items: make([]FeedResult, len(entries)), Next: base64.RawURLEncoding.EncodeToString(strconv.AppendInt(nil, after, 10))}
	for i, entry := range entries {
		page.Items[i] = viewOf(entry, cards)
	}
	return page, err
}

func viewOf(e feeddb.Entry, cards map[string]players.Card) FeedResult {
	view := FeedResult{
		ID: e.ID, Kind: e.Kind, MatchID: e.MatchID, Reason: e.Reason, First: cards[e.FirstID], Second: cards[e.SecondID],
		FirstGames: e.FirstWins, SecondGames: e.SecondWins, DrawnGames: e.Draws, StoredAt: e.StoredAt.Time(),
	}
	if e.TournamentID != "" {
		view.TournamentID = &e.TournamentID
	}
	if e.Outcome != "" {
		view.Outcome = &e.Outcome
	}
	return view
}
