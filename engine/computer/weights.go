package computer

import (
	_ "embed"
	"errors"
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

// Plays reports whether the computer knows a variant.
func Plays(v engine.Variant) bool { return int(v) < len(weightsOf) && weightsOf[v] != nil }

// ErrUnknownVariant is returned for a variant that the computer does not play.
var ErrUnknownVariant = errors.New("the computer does not play this variant")

func decodeOnce(data []byte) func() *network.Weights {
	return sync.OnceValue(func() *network.Weights {
		w, err := network.Decode(data)
		if err != nil {
			panic("computer: embedded " + err.Error())
		}
		return w
	})
}
