// Package rating implements Glicko-2, as described in Mark Glickman's
// "Example of the Glicko-2 system".
package rating

import "math"

const (
	scale         = 173.7178
	centre        = 1500
	mostDeviation = 350
	// tau bounds how fast volatility changes.
	tau       = 0.5
	tolerance = 1e-6
)

// ProvisionalAbove is the deviation above which a rating is provisional.
const ProvisionalAbove = 110

// Rating is a player's strength, how unsure it is, and how erratic they are.
type Rating struct {
	Value, Deviation, Volatility float64
}

// Result is one game: Score is 1 for a win, 0.5 for a draw and 0 for a loss.
type Result struct {
	Opponent Rating
	Score    float64
}

// Initial is the rating of someone who has not played.
func Initial() Rating {
	return Rating{Value: centre, Deviation: mostDeviation, Volatility: 0.06}
}

// Provisional reports whether the rating is still too unsure to rank by.
func (r Rating) Provisional() bool { return r.Deviation > ProvisionalAbove }

// Idle returns the rating after some rating periods without a game.
func (r Rating) Idle(periods float64) Rating {
	growth := r.Volatility * scale
	r.Deviation = min(math.Sqrt(r.Deviation*r.Deviation+max(periods, 0)*growth*growth), mostDeviation)
	return r
}

// Update returns the rating after one rating period with the given results.
func (r Rating) Update(results ...Result) Rating {
	if len(results) == 0 {
		return r.Idle(1)
	}
	mu, phi := (r.Value-centre)/scale, r.Deviation/scale
	var information, surprise float64
	for _, result := range results {
		opponentPhi := result.Opponent.Deviation / scale
		weight := 1 / math.Sqrt(1+3*opponentPhi*opponentPhi/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(mu-(result.Opponent.Value-centre)/scale)))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (result.Score - expected)
	}
	variance := 1 / information
	volatility := nextVolatility(r.Volatility, phi, variance, variance*surprise)
	phi = 1 / math.Sqrt(1/(phi*phi+volatility*volatility)+information)
	return Rating{
		Value:      centre + scale*(mu+phi*phi*surprise),
		Deviation:  min(scale*phi, mostDeviation),
		Volatility: volatility,
	}
}

// nextVolatility is step 5 of the paper: a root found by the Illinois method.
func nextVolatility(sigma, phi, variance, delta float64) float64 {
	origin, spread := math.Log(sigma*sigma), phi*phi+variance
	f := func(x float64) float64 {
		total := spread + math.Exp(x)
		return math.Exp(x)*(delta*delta-total)/(2*total*total) - (x-origin)/(tau*tau)
	}
	a, b := origin, origin-tau
	if delta*delta > spread {
		b = math.Log(delta*delta - spread)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	fa, fb := f(a), f(b)
	for math.Abs(b-a) > tolerance {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}
