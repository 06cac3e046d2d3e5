//go:build !purego

package train

import "golang.org/x/sys/cpu"

func add(to, from *row) {
	if cpu.X86.HasAVX2 {
		addVector(to, from)
	} else {
		addPlain(to, from)
	}
}

func activate(sums, output *row) float32 {
	if !cpu.X86.HasAVX2 {
		return activatePlain(sums, output)
	}
	var partial [lanes]float32
	activateVector(sums, output, &partial)
	return total(&partial)
}

func differentiate(units, output, outputGradient *row, miss float32) {
	if cpu.X86.HasAVX2 {
		differentiateVector(units, output, outputGradient, miss)
	} else {
		differentiatePlain(units, output, outputGradient, miss)
	}
}

//go:noescape
func addVector(to, from *row)

//go:noescape
func activateVector(sums, output *row, partial *[lanes]float32)

//go:noescape
func differentiateVector(units, output, outputGradient *row, miss float32)
