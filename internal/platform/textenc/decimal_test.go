package textenc

import "testing"

func TestADecimalHasOnePointOrOneComma(t *testing.T) {
	for text, want := range map[string]float64{"2": 2, "0.5": 0.5, "0,5": 0.5, ",5": 0.5, "-1,25": -1.25, "1,85E+03": 1850} {
		if got, err := ParseDecimal(text); err != nil || got != want {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", ",", "1,2,3", "1.000,5", "1, 5", "half"} {
		if got, err := ParseDecimal(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}
