package textenc

import (
	"strconv"
	"strings"
)

// ParseDecimal is [strconv.ParseFloat] for a number that may have a comma for its point.
func ParseDecimal(text string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
}
