package pdn_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/damiera/damiera/engine/pdn"
)

func ExampleReader() {
	reader := pdn.NewReader(strings.NewReader(`
[Bianco "Test White"] [Risultato "2-0"] 22-18 10-14 2-0
[Bianco "Test White"] 22-18 10-14 23-19 09-13 *
`))
	for {
		game, err := reader.Read()
		if fault, refused := errors.AsType[*pdn.Error](err); refused {
			fmt.Println("game", fault.Game, "ply", fault.Ply, fault.Rule)
			continue
		} else if errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Print(game)
	}
	// Output:
	// [White "Test White"]
	// [Result "1-0"]
	// [GameType "22"]
	//
	// 1. 22-18 10-14 *
	//
	// game 2 ply 4 capture_compulsory
}
