package computer

import (
	_ "embed"
	"sync"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/internal/network"
)

// The weights are written by "go run ./engine/lab train"; see docs/computer.md.
var (
	//go:embed italian.weights
	italianWeights []byte
	//go:embed english.weights
	englishWeights []byte

	weightsOf = [...]func() *network.Weights{
		engine.Italian: decodeOnce(italianWeights),
		engine.English: decodeOnce(englishWeights),
	}
)

func decodeOnce(data []byte) func() *network.Weights {
	return sync.OnceValue(func() *network.Weights {
		w, err := network.Decode(data)
		if err != nil {
			panic("computer: embedded " + err.Error())
		}
		return w
	})
}
