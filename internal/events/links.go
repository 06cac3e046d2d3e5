package events

import "strings"

// ShortPath is a tournament's short address.
func ShortPath(code string) string { return "/t/" + strings.ToUpper(code) }

// PagePath is the address of a tournament's page.
func PagePath(id string) string { return "/tournaments/" + id }

// DeskPath is that of its desk.
func DeskPath(id string) string { return PagePath(id) + "/desk" }

// MatchPath is that of a match.
func MatchPath(matchID string) string { return "/matches/" + matchID }

// EncounterPath is that of an encounter of two teams.
func EncounterPath(id, encounterID string) string { return PagePath(id) + "/encounters/" + encounterID }

// TeamPath is that of a team.
func TeamPath(id, handle string) string { return PagePath(id) + "/teams/" + handle }
