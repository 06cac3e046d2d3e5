package train

// These are the trainer's inner loops in plain Go. Their vector forms do the
// same operations in the same order, so both give the same bits.

const lanes = 8

func addPlain(to, from *row) {
	for i, x := range from {
		to[i] += x
	}
}

// activatePlain clips the sums to [0, 1] in place and returns the output.
func activatePlain(sums, output *row) float32 {
	var partial [lanes]float32
	for i, sum := range sums {
		unit := min(max(sum, 0), 1)
		sums[i] = unit
		partial[i%lanes] += float32(unit * unit * output[i])
	}
	return total(&partial)
}

func total(partial *[lanes]float32) (sum float32) {
	for _, x := range partial {
		sum += x
	}
	return sum
}

// differentiatePlain adds to the gradient of the output weights, and replaces
// each clipped unit by the gradient of its sum.
func differentiatePlain(units, output, outputGradient *row, miss float32) {
	for i, unit := range units {
		scaled := unit * miss
		outputGradient[i] += float32(scaled * unit)
		units[i] = 0
		if unit < 1 {
			units[i] = (scaled + scaled) * output[i]
		}
	}
}
