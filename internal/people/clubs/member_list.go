package clubs

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
)

// Member is someone in a club, or who asks to be.
type Member struct {
	Player      string           `json:"player" doc:"The member's handle."`
	Participant players.Card     `json:"participant"`
	Role        storage.Role     `json:"role,omitempty" enum:"officer,member,requested" doc:"Absent for someone whose record the club only keeps."`
	Details     *persons.Details `json:"details,omitempty" doc:"For officers: the full name, the card and the rest."`
	// Eligible may be made an officer. Kept has a record that this club's officers correct.
	Eligible, Kept, Pupil bool `json:"-"`
}

// Name is the fullest that the reader may see.
func (m Member) Name() string {
	if m.Details != nil && m.Details.Name != "" {
		return m.Details.Name
	}
	return m.Participant.Name
}

// Mark is what tells the member from a namesake, as far as the reader may see.
func (m Member) Mark() string {
	switch {
	case m.Details != nil && m.Details.Card != "":
		return m.Details.Card
	case m.Details != nil && m.Details.BirthYear != 0:
		return strconv.Itoa(m.Details.BirthYear)
	case m.Participant.Kind == storage.Account && m.Name() != m.Player:
		return "@" + m.Player
	}
	return ""
}

func memberOf(person *storage.KnownPerson, inFull bool) Member {
	member := Member{Player: person.Handle, Participant: players.CardOf(person.Player()), Role: person.Role}
	if inFull {
		member.Details, member.Kept, member.Pupil = new(persons.DetailsOf(&person.Person)), person.KeptHere, person.Pupil
		member.Eligible = person.Kind == storage.Account && !person.Pupil
	}
	return member
}

// MemberQuery chooses members.
type MemberQuery struct {
	Search string       `query:"q" maxLength:"100" doc:"Parts of the name that you may see, or for officers of the card."`
	Role   storage.Role `query:"role" enum:"officer,member,requested" doc:"By default, officers and members. Only officers see requests."`
	Others bool         `query:"others" doc:"Instead, for officers, the former members and the guests whose records the club keeps."`
	paging.Request
}

// Members returns a page of a club's members, by name.
func (s *Service) Members(ctx context.Context, actor auth.Actor, id string, query MemberQuery) (page paging.List[Member], err error) {
	r, roles := s.DB.Read(ctx), []storage.Role{storage.Officer, storage.Member}
	if query.Role != "" {
		roles = []storage.Role{query.Role}
	}
	if _, err := r.Club(id); err != nil {
		return page, err
	}
	role, err := r.Role(id, actor.PlayerID)
	if err == nil && (query.Role == storage.Requested || query.Others) {
		err = RequireOfficer(r, actor, id)
	}
	if err != nil {
		return page, err
	}
	var found []storage.KnownPerson
	if query.Others {
		found, err = r.KeptByClubAlone(id)
	} else {
		found, err = r.ClubMembers(id, roles...)
	}
	if err != nil {
		return page, err
	}
	members, err := Listed(found, manages(actor, role), query.Search)
	if err != nil {
		return page, err
	}
	return paging.Slice(query.Request, members)
}

// Listed shows by name those of some people who fit a search. Unless they
// are shown in full, neither the search nor the order tells what is hidden.
func Listed(people []storage.KnownPerson, inFull bool, search string) ([]Member, error) {
	if err := fault.CheckLine("q", search, 0, MaxSearch); err != nil {
		return nil, err
	}
	type sorted struct {
		key    string
		member *Member
	}
	wanted, fitting := words.Of(search), make([]sorted, 0, len(people))
	for i := range people {
		member := memberOf(&people[i], inFull)
		if key := words.Fold(member.Name()); len(wanted) == 0 || member.fits(key, wanted) {
			fitting = append(fitting, sorted{key, &member})
		}
	}
	slices.SortFunc(fitting, func(a, b sorted) int {
		return cmp.Or(strings.Compare(a.key, b.key), strings.Compare(a.member.Participant.ID, b.member.Participant.ID))
	})
	members := make([]Member, len(fitting))
	for i, found := range fitting {
		members[i] = *found.member
	}
	return members, nil
}

func (m Member) fits(name string, wanted []string) bool {
	if m.Participant.Kind == storage.Account {
		name += " " + m.Player
	}
	if m.Details != nil {
		name += " " + m.Details.Card
	}
	text := strings.Join(words.Indexed(name), " ")
	return !slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(text, word) })
}
