package routetest

import "github.com/damiera/damiera/internal/testkit/apptest"

var _ = stagePart(func(s *stage, owner, _ *apptest.Client) { s.club(owner) })

// club is the owner's club, for any part of the stage that needs it. Its "members" thing has no account.
func (s *stage) club(owner *apptest.Client) string {
	if s.things["clubs"] == "" {
		id, members := owner.NewClub("Test club", "Test Member")
		s.things["clubs"], s.things["members"] = id, members[0]
	}
	return s.things["clubs"]
}
