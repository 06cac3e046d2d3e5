package teams

import (
	"context"
	"slices"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/storage"
)

// Candidates lists by name the members of any club whom an organiser could put in a team, and who are in none.
// Full names and cards are for that club's officers.
func (s *Service) Candidates(ctx context.Context, actor auth.Actor, id, clubID string) ([]clubs.Member, error) {
	snap, err := s.reading.ReadAsOrganiser(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	r := s.DB.Read(ctx)
	members, err := r.ClubMembers(clubID, storage.Officer, storage.Member)
	if err != nil {
		return nil, err
	}
	var guestIDs []string
	for _, member := range members {
		if member.Kind == storage.Guest && snap.Plan.OverTheBoard {
			guestIDs = append(guestIDs, member.PlayerID)
		}
	}
	known, err := r.KnownAmong(actor.PlayerID, snap.Row.ClubID, guestIDs)
	if err != nil {
		return nil, err
	}
	slices.Sort(known)
	members = slices.DeleteFunc(members, func(member storage.KnownPerson) bool {
		_, isKnown := slices.BinarySearch(known, member.PlayerID)
		return member.Kind != storage.Account && !isKnown || snap.TeamOf(member.PlayerID) != ""
	})
	return clubs.Listed(members, clubs.RequireOfficer(r, actor, clubID) == nil, "")
}
