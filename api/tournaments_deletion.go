package api

type tournamentDeletion struct {
	ID      string `path:"id"`
	Version int64  `query:"version" minimum:"0" doc:"The tournament's, as you read it: 409 if it has changed."`
}

func tournamentDeletionRoutes(s *server) {
	remove := atDesk("DELETE /tournaments/{id}", "deleteTournament", "Delete it for good")
	remove.description = "For its owner and its club's officers. Its entries, results, score sheets and log go, and the people stay. " +
		"Once a game has been played online, the refusal is played_online (409)."
	handleEmpty(s, remove, func(c *call, in *tournamentDeletion) error {
		return s.Events.Plans.Delete(c, c.actor, in.ID, in.Version)
	})
}
