package events

func PagePath(id string) string { return "/tournaments/" + id }

func DeskPath(id string) string { return PagePath(id) + "/desk" }

func MatchPath(matchID string) string { return "/matches/" + matchID }
