package pdn

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	standardDate = regexp.MustCompile(`^(\d{4}|\?{4})\.(0[1-9]|1[0-2]|\?\?)\.(0[1-9]|[12]\d|3[01]|\?\?)$`)
	dateParts    = regexp.MustCompile(`\d+|\?+|\pL{3,}`)
	clockTime    = regexp.MustCompile(`[T ]\d\d?:\d\d.*`)
)

// monthNames holds how each month begins in English, Italian, Dutch and French.
var monthNames = [][]string{
	{"jan", "gen"}, {"feb", "fév", "fev"}, {"mar", "maart", "mrt"}, {"apr", "avr"}, {"may", "mag", "mei", "mai"}, {"jun", "giu", "juin"},
	{"jul", "lug", "juil"}, {"aug", "ago", "aoû", "aou"}, {"sep", "set"}, {"oct", "ott", "okt"}, {"nov"}, {"dec", "dic", "déc"},
}

// parseDate respells a date as YYYY.MM.DD with ? for what is unknown, and takes
// the first day of a range. It is not certain if it had to leave something out,
// as for 01/02/2024 where the day is not known to come first.
func parseDate(text string, dayFirst bool) (date string, certain bool) {
	if standardDate.MatchString(text) {
		return text, true
	}
	var before, after []int // the small numbers on each side of the first year
	year, month := 0, 0
	for _, part := range dateParts.FindAllString(clockTime.ReplaceAllString(text, ""), -1) {
		number, _ := strconv.Atoi(part)
		switch isWord := digits(part) == 0 && part[0] != '?'; {
		case isWord && month == 0:
			month = monthNumber(part)
		case isWord:
		case len(part) == 8 && year == 0:
			year, after = number/10000, []int{number / 100 % 100, number % 100}
		case len(part) == 4 && year == 0:
			year = number
		case len(part) <= 2 && year == 0:
			before = append(before, number)
		case len(part) <= 2:
			after = append(after, number)
		}
	}
	if year < 1000 {
		return "", !strings.ContainsFunc(text, func(r rune) bool { return !strings.ContainsRune("?0./- ", r) })
	}
	day, certain := 0, true
	switch numbers := append(before, after...); {
	case month > 0 && len(numbers) > 0:
		day = numbers[0]
	case month > 0, len(numbers) == 0:
	case len(before) == 0 && len(after) > 1:
		month, day = after[0], after[1]
	case len(before) <= 1:
		month = numbers[0]
	default:
		month, day, certain = dayAndMonth(before, dayFirst || strings.Count(text, ".") > 1)
	}
	if month > 12 || month > 0 && day > time.Date(year, time.Month(month)+1, 0, 0, 0, 0, 0, time.UTC).Day() {
		month, day, certain = 0, 0, false
	}
	return fmt.Sprintf("%04d.%s.%s", year, twoDigits(month), twoDigits(day)), certain
}

// dayAndMonth reads the two or more numbers that come before a year.
func dayAndMonth(numbers []int, dayFirst bool) (month, day int, certain bool) {
	first, last := numbers[0], numbers[len(numbers)-1]
	switch {
	case len(numbers) > 3:
		return numbers[1], first, true // 30/10 - 02/11/2007
	case last > 12:
		return first, last, true
	case dayFirst || first > 12 || first == last || len(numbers) == 3:
		return last, first, true
	}
	return 0, 0, false
}

func monthNumber(word string) int {
	begins := func(name string) bool { return strings.HasPrefix(strings.ToLower(word), name) }
	return 1 + slices.IndexFunc(monthNames, func(names []string) bool { return slices.ContainsFunc(names, begins) })
}

func twoDigits(n int) string {
	if n == 0 {
		return "??"
	}
	return fmt.Sprintf("%02d", n)
}
