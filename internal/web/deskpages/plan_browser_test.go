package deskpages_test

import (
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestThePlanShowsOnlyTheFieldsOfTheChosenFormat(t *testing.T) {
	t.Parallel()
	page := webtest.Browser(apptest.New(t).Register("organiser")).Phone().Language("it").Go(newEvent)
	page.Eval(`document.querySelectorAll('#plan details[data-formats], #draw').forEach((part) => (part.open = true))`, nil)
	const visibleFields = `[...new Set([...document.querySelectorAll('[data-formats] [name]')]
		.filter((field) => field.checkVisibility() && !/_[2-9]$|_cap_|_draw|_loss/.test(field.name)).map((field) => field.name))].join(' ')`
	for format, want := range map[string]string{
		"single_elimination": "third_place teams manual_rounds longer_wins_1",
		"double_elimination": "second_final teams manual_rounds longer_wins_1",
		"round_robin":        "cycles teams manual_rounds points_win count_games tie_break_round_robin_1",
		"groups_knockout":    "groups qualifiers cycles third_place teams manual_rounds longer_wins_1 points_win count_games tie_break_round_robin_1",
		"keizer":             "rounds manual_rounds options.no_repeat options.top_value options.bye_percent options.excused_percent",
		"arena":              "arena_minutes points_win tie_break_arena_1",
		"swiss": "rounds teams manual_rounds points_win count_games tie_break_swiss_1 " +
			"allocated_bye missed_round requested_bye scoring_byes last_round_bye top_seed_moves acceleration",
	} {
		page.Click(`[name="format"][value="` + format + `"]`)
		var got string
		if page.Eval(visibleFields, &got); got != want {
			t.Errorf("%s asks for %s, want %s", format, got, want)
		}
		page.Screenshot("plan-" + format)
	}
}
