package engine_test

import (
	"fmt"

	"github.com/damiera/damiera/engine"
)

func ExampleGame() {
	game := engine.NewGame(engine.Italian.Start(), engine.Italian.DefaultDrawRules())
	for _, text := range []string{"22-18", "10-14", "23-19", "11-15"} {
		move, err := game.Position().ParseMove(text)
		if err == nil {
			err = game.Play(move)
		}
		if err != nil {
			fmt.Println(text, "is refused:", err)
		}
	}
	fmt.Println(game.Ply(), game.Outcome().Over())
	// Output:
	// 11-15 is refused: you must capture: 14x23
	// 3 false
}

func ExamplePosition_ParseMove() {
	position, _ := engine.ParseFEN(engine.Italian, "W:WK22,24:B18,20")
	_, err := position.ParseMove("24x15")
	fmt.Println(err)
	move, _ := position.ParseMove("22-13")
	fmt.Println(move, position.Play(move))
	// Output:
	// you must capture with the king: 22x13
	// 22x13 B:WK13,24:B20
}
