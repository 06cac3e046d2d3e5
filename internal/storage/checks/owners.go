package checks

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// owners gives each table the one package, under internal, that may write it.
// Any other package asks that one. "/..." includes the packages below.
var owners = map[string]string{
	"heartbeat": "storage/heartbeat",
	"outages":   "storage/heartbeat",

	"pieces":          "storage/pieces",
	"decided_changes": "storage/pieces",

	"jobs":        "platform/jobs",
	"notices":     "platform/core",
	"rate_limits": "platform/limits",
	"pictures":    "platform/pictures",
	"receipts":    "platform/once",

	"players":        "people/players",
	"handles":        "people/players",
	"name_changes":   "people/players",
	"sessions":       "people/accounts",
	"settings":       "people/accounts",
	"emails":         "people/recovery",
	"links":          "people/recovery",
	"reset_requests": "people/recovery",
	"admin_acts":     "people/moderation",
	"nodes":          "people/presence",
	"connections":    "people/presence",
	"sightings":      "people/presence",

	"people":      "people/persons",
	"name_words":  "people/persons",
	"claim_links": "people/persons",

	"pupils":          "people/classes",
	"site_identities": "platform/identity",

	"clubs":       "people/clubs",
	"memberships": "people/clubs",

	"matches":        "play",
	"games":          "play",
	"ratings":        "play",
	"rating_changes": "play",
	"rivalries":      "play",
	"challenges":     "play/lobby",
	"chat_messages":  "play/lobby",
	"chat_mutes":     "play/lobby",
	"blocks":         "play/lobby",
	"reports":        "play/lobby",
	"analyses":       "play/computer",

	"puzzles":         "play/puzzles",
	"puzzle_attempts": "play/puzzles",
	"puzzle_solvers":  "play/puzzles",
	"unmined_games":   "play/puzzles",

	"unmeasured_games": "play/fairplay",
	"measures":         "play/fairplay",
	"rating_refunds":   "play",
	"cheat_marks":      "people/moderation",
	"follows":          "play/following",
	"club_follows":     "play/following",

	"tournaments": "events/...",
	"organisers":  "events/...",
	"entries":     "events/...",
	"pairings":    "events/...",
	"desk_acts":   "events/...",

	"series":               "events/series",
	"series_events":        "events/series",
	"placings":             "events/series",
	"club_ratings":         "events/clubratings",
	"club_rating_versions": "events/clubratings",

	"board_reports": "events/boardreports",

	"prize_lists":         "events/prizes",
	"festivals":           "events/festivals",
	"festival_organisers": "events/festivals",
	"festival_sections":   "events/festivals",

	"applications": "events/applications",
	"paid_fees":    "events/applications",

	"schedules":      "events/schedules",
	"schedule_dates": "events/schedules",

	"results":            "events/feed",
	"result_counters":    "events/feed",
	"webhooks":           "events/webhooks",
	"webhook_deliveries": "events/webhooks",

	"push_keys":          "notify/notifications",
	"recipients":         "notify/notifications",
	"push_subscriptions": "notify/notifications",
	"notifications":      "notify/notifications",
	"noted_occasions":    "notify/notifications",
	"looks":              "notify/notifications",

	"collections":         "archive",
	"imports":             "archive",
	"import_chunks":       "archive",
	"import_notes":        "archive",
	"archive_state":       "archive",
	"archive_games":       "archive",
	"archive_blocks":      "archive",
	"archive_uncounted":   "archive",
	"archive_queue":       "archive",
	"archive_withdrawals": "archive",
}

// checkOwner refuses a write that reached storage from a package other than the table's owner.
func checkOwner(table string) error {
	file, line := caller()
	// Tests, their rigs and the tools lay out whatever rows they need.
	if strings.HasSuffix(file, "_test.go") || strings.HasPrefix(file, "internal/testkit/") || strings.HasPrefix(file, "tools/") {
		return nil
	}
	folder := strings.TrimPrefix(path.Dir(file), "internal/")
	if !covers(owners[table], folder) {
		return fmt.Errorf("%s:%d wrote the table %s, whose owner in storage/checks/owners.go is %q", file, line, table, owners[table])
	}
	return nil
}

func covers(owner, folder string) bool {
	root, isTree := strings.CutSuffix(owner, "/...")
	return folder == root || isTree && strings.HasPrefix(folder, root+"/")
}

// caller is the place that called storage, from the module's root.
func caller() (file string, line int) {
	var stack [32]uintptr
	frames := runtime.CallersFrames(stack[:runtime.Callers(1, stack[:])])
	frame, more := frames.Next()
	root := strings.TrimSuffix(frame.File, "internal/storage/checks/owners.go")
	// On the way lie storage itself, GORM and the standard library's iterators.
	for more && (!strings.HasPrefix(frame.File, root) ||
		strings.HasPrefix(frame.File, root+"internal/storage/") && !strings.HasSuffix(frame.File, "_test.go")) {
		frame, more = frames.Next()
	}
	return strings.TrimPrefix(frame.File, root), frame.Line
}
