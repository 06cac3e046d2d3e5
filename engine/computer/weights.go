package computer

import (
	_ "embed"
	"errors"
	"sync"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/internal/network"
)

// The weights are written by "go run ./engine/lab train"; see docs/engine.md.
var (
	//go:embed italian.weights
	italianWeights []byte
	//go:embed english.weights
	englishWeights []byte
	//go:embed international.weights
	internationalWeights []byte

	weightsOf = [...]func() network.Trained{
		engine.Italian:       decodeOnce(network.Decode, italianWeights),
		engine.English:       decodeOnce(network.Decode, englishWeights),
		engine.International: decodeOnce(network.DecodeWide, internationalWeights),
	}
)

// Plays reports whether the computer knows a variant.
func Plays(v engine.Variant) bool { return int(v) < len(weightsOf) && weightsOf[v] != nil }

// ErrUnknownVariant is returned for a variant that the computer does not play.
var ErrUnknownVariant = errors.New("the computer does not play this variant")

func decodeOnce[W network.Trained](decode func([]byte) (W, error), data []byte) func() network.Trained {
	return sync.OnceValue(func() network.Trained {
		w, err := decode(data)
		if err != nil {
			panic("computer: embedded " + err.Error())
		}
		return w
	})
}
