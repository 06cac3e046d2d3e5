package routetest

import "github.com/damiera/damiera/internal/testkit/apptest"

var _ = stagePart(func(s *stage, owner, _ *apptest.Client) {
	plan := JSON{"name": "Club evening", "format": "round_robin", "over_the_board": true, "club_id": s.club(owner)}
	s.things["club-event"] = owner.Post("/tournaments", plan).Want(201).String("id")
})

// club is the owner's club, for any part of the stage that needs it. Its "members" thing has no account.
func (s *stage) club(owner *apptest.Client) string {
	if s.things["clubs"] == "" {
		id, members := owner.NewClub("Test club", "Test Member")
		s.things["clubs"], s.things["members"] = id, members[0]
	}
	return s.things["clubs"]
}
