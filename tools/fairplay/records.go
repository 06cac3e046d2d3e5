package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/damiera/damiera/engine"
	brain "github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/play/fairplay/method"
)

// tinyLoss is about what the engine gives away by its own measure.
const tinyLoss = 0.5

// measureRecords says how people's games look by accuracy, which is all that a record without times can show.
func measureRecords(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var (
		judge                                   brain.Player
		total                                   method.Total
		games, skipped, plies, forced, flawless int
	)
	for reader := pdn.NewReader(file); ; {
		record, err := reader.Read()
		var bad *pdn.Error
		if errors.Is(err, io.EOF) {
			break
		} else if errors.As(err, &bad) {
			skipped++
			continue
		} else if err != nil {
			return err
		}
		game, onlyMoves := replay(record)
		samples, err := method.Measure(context.Background(), &judge, brain.Options{}, game, method.Clock{})
		if err != nil {
			return err
		}
		games, plies, forced = games+1, plies+game.Ply(), forced+onlyMoves
		for _, sample := range samples {
			if total.Add(sample); sample.Choices > 0 && sample.Loss < tinyLoss {
				flawless++
			}
		}
	}
	c := method.Compare(total, nil)
	fmt.Printf("%s: %d games (%d unreadable), %d plies, %d forced, %d real choices; mean loss %.1f, and under %.1f for %d of %d sides\n",
		path, games, skipped, plies, forced, c.Choices, c.Loss.Value, tinyLoss, flawless, total.Games)
	return nil
}

// replay stops where a record sets up another position.
func replay(record *pdn.Game) (game *engine.Game, forced int) {
	game = engine.NewGame(record.Start, engine.DrawRules{})
	for _, node := range record.Main.Nodes {
		legal := len(game.Position().LegalMoves())
		if node.SetUp || game.Play(node.Move) != nil {
			break
		}
		if legal == 1 {
			forced++
		}
	}
	return game, forced
}
