package archive

import (
	"slices"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// A Summary is a game as a list shows it.
type Summary struct {
	ID         string          `json:"id" doc:"Of a game played here, its own id."`
	Source     string          `json:"source" enum:"played,imported" doc:"An imported game is unrated and belongs to no account."`
	Variant    string          `json:"variant"`
	White      string          `json:"white" doc:"The name to show."`
	Black      string          `json:"black"`
	WhiteCard  *players.Card   `json:"white_player,omitempty" doc:"Only in a game played here."`
	BlackCard  *players.Card   `json:"black_player,omitempty"`
	Event      string          `json:"event"`
	Date       string          `json:"date" doc:"YYYY-MM-DD, YYYY-MM, YYYY or empty."`
	Result     *string         `json:"result" enum:"white,black,draw"`
	Score      string          `json:"score" doc:"The result as PDN writes it, with the first mover first."`
	Opening    int             `json:"opening,omitempty" doc:"The number of its three-move opening."`
	Plies      int             `json:"plies"`
	Collection *CollectionName `json:"collection,omitempty"`
}

// CollectionName names a collection.
type CollectionName struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func summarise(r storage.Reader, rows []*archivedb.ArchiveGame) ([]Summary, error) {
	var playerIDs, collectionIDs []string
	for _, row := range rows {
		if row.CollectionID == "" {
			playerIDs = append(playerIDs, row.WhiteID, row.BlackID)
		} else {
			collectionIDs = append(collectionIDs, row.CollectionID)
		}
	}
	cards, err := players.Cards(r, distinct(playerIDs)...)
	if err != nil {
		return nil, err
	}
	collections, err := archivedb.CollectionsByID(r, distinct(collectionIDs))
	if err != nil {
		return nil, err
	}
	names := map[string]*CollectionName{}
	for _, collection := range collections {
		names[collection.ID] = &CollectionName{collection.ID, collection.Name}
	}
	summaries := make([]Summary, len(rows))
	for i, row := range rows {
		summaries[i] = summaryOf(row, cards)
		summaries[i].Collection = names[row.CollectionID]
	}
	return summaries, nil
}

func summaryOf(row *archivedb.ArchiveGame, cards map[string]players.Card) Summary {
	variant, _ := engine.ParseVariant(row.Variant)
	known, _, _ := strings.Cut(row.Date, "?")
	summary := Summary{
		ID: row.ID, Source: sourceOf(row), Variant: row.Variant, White: row.White, Black: row.Black, Event: row.Event,
		Date:  strings.ReplaceAll(strings.TrimSuffix(known, "."), ".", "-"),
		Score: pdn.Result(row.Result).Score(variant), Opening: row.Opening, Plies: row.Plies,
	}
	if row.Result != "" && row.Result != string(pdn.DoubleForfeit) {
		summary.Result = &row.Result
	}
	if row.CollectionID == "" {
		summary.WhiteCard, summary.BlackCard = new(cards[row.WhiteID]), new(cards[row.BlackID])
		summary.White, summary.Black = summary.WhiteCard.Name, summary.BlackCard.Name
	}
	return summary
}

func distinct(values []string) []string {
	slices.Sort(values)
	return slices.Compact(values)
}
