package archive

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/archive/index"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// This file decides what the index holds. A change to it needs a migration that
// empties archive_blocks and sets indexed and merged in archive_state to 0, which rebuilds it.

// addTerms adds all that a game can be found by.
func addTerms(batch *index.Batch, row *archivedb.ArchiveGame, game *pdn.Game) {
	add := func(term index.Term) { batch.Add(term, row.Number%index.SegmentSize) }
	add(valueTerm("variant", row.Variant))
	add(valueTerm("result", row.Result))
	add(valueTerm("collection", row.CollectionID))
	add(valueTerm("source", sourceOf(row)))
	add(valueTerm("opening", strconv.Itoa(row.Opening)))
	if year, err := strconv.Atoi(row.Date[:min(len(row.Date), len("2006"))]); err == nil {
		add(yearTerm(year))
		add(dateTerm(row.Date))
	}
	for field, text := range map[string]string{"white": row.White, "black": row.Black, "event": row.Event} {
		for _, word := range words.Indexed(text) {
			add(wordTerm(field, word))
			add(wordTerm(field, word[:1]))
		}
	}
	if row.CollectionID == "" {
		add(playerTerm("white", row.WhiteID))
		add(playerTerm("black", row.BlackID))
	}
	if game != nil {
		addPositions(game, add)
	}
}

func sourceOf(row *archivedb.ArchiveGame) string {
	if row.CollectionID == "" {
		return "played"
	}
	return "imported"
}

// valueTerm ends its key with a mark, so that a search by prefix is exact.
func valueTerm(field, value string) index.Term {
	return index.Term{Shard: field, Key: value + ";"}
}

// wordTerm shards by a word's first two bytes, so that any longer start of it
// finds it. Its first byte is a term of its own.
func wordTerm(field, word string) index.Term {
	return index.Term{Shard: field + ":" + hex.EncodeToString([]byte(word[:min(len(word), 2)])), Key: word}
}

func playerTerm(side, playerID string) index.Term {
	return valueTerm(side+"_id:"+playerID[len(playerID)-1:], playerID)
}

// stemOf is how many bytes of a key choose its part of a merged shard. A search for a shorter start reads every part.
func stemOf(shard string) int {
	switch {
	case shard == "collection" || strings.Contains(shard, "_id:"):
		return 18 // Ids start with their time, so all of one counts.
	case strings.HasPrefix(shard, "date:"):
		return len("2006.01")
	}
	return 3
}

// dateTerm sorts a month or day that is unknown before the known ones.
func dateTerm(date string) index.Term {
	return index.Term{Shard: "date:" + date[:len("2006")], Key: strings.ReplaceAll(date, "?", "0")}
}

func yearTerm(year int) index.Term {
	return index.Term{Shard: "year:" + strconv.Itoa(decadeOf(year)), Key: fmt.Sprintf("%04d", year)}
}

// decadeOf takes all years before 1800 for one decade, and all after 2099 for another.
func decadeOf(year int) int { return min(max(year/10*10, 1790), 2100) }

// A position's key in the index goes on with the move played and the result, so
// that the explorer has only to add up counts.
const (
	positionKeyBytes = 6
	// noMove stands for the move's place among the legal ones where a game stops, and for any place beyond a byte.
	noMove = 255
)

var resultCodes = []pdn.Result{pdn.NoResult, pdn.WhiteWins, pdn.Draw, pdn.BlackWins, pdn.DoubleForfeit}

var positionShards = func() (names [1 << 12]string) {
	for i := range names {
		names[i] = "p" + strconv.FormatInt(int64(len(names)+i), 16)[1:]
	}
	return names
}()

// positionTerm uses 60 bits of the position's hash.
func positionTerm(position engine.Position, suffix ...byte) index.Term {
	hash := position.Key()
	var room [8 + 2]byte
	key := append(binary.BigEndian.AppendUint64(room[:0], hash), suffix...)
	return index.Term{Shard: positionShards[hash>>52], Key: string(key[8-positionKeyBytes:])}
}

// addPositions counts a position that comes again only the first time.
func addPositions(game *pdn.Game, add func(index.Term)) {
	result := byte(slices.Index(resultCodes, game.Result))
	seen := make(map[engine.Position]bool, len(game.Main.Nodes)+1)
	note := func(position engine.Position, move byte) {
		if !seen[position] {
			seen[position] = true
			add(positionTerm(position, move, result))
		}
	}
	position := game.Start
	var legal []engine.Move
	for _, node := range game.Main.Nodes {
		if legal = position.AppendMoves(legal[:0]); node.SetUp {
			note(position, noMove)
		} else {
			note(position, byte(min(slices.Index(legal, node.Move), noMove)))
		}
		position = node.Position
	}
	note(position, noMove)
}
