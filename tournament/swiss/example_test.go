package swiss_test

import (
	"fmt"

	"github.com/damiera/damiera/tournament/swiss"
)

func ExampleEvent_Pair() {
	event := swiss.Event{
		Rounds:       3,
		Scoring:      swiss.NewScoring(2*swiss.Point, swiss.Point, 0),
		InitialColor: swiss.White,
		Players:      []swiss.Player{{Number: 1}, {Number: 2}, {Number: 3}, {Number: 4}, {Number: 5}},
	}
	pairing, err := event.Pair(1)
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, board := range pairing.Boards {
		fmt.Println(board.White.Number, "-", board.Black.Number, board.ColorRule)
	}
	fmt.Println("bye:", pairing.Bye)
	// Output:
	// 1 - 3 initial_color
	// 4 - 2 initial_color
	// bye: 5
}
