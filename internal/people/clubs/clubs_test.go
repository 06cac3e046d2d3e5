package clubs_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/people/clubs"
	"github.com/damiera/damiera/internal/testkit/apptest"
)

type JSON = apptest.JSON

// club has an officer, and an outsider with an account.
type club struct {
	*apptest.Site
	t                 *testing.T
	id, path          string
	officer, outsider *apptest.Client
}

func eachClub(t *testing.T, test func(*testing.T, club), options ...apptest.Option) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		c := club{Site: site, t: t, officer: site.Register("officer"), outsider: site.Register("outsider")}
		c.id, _ = c.officer.NewClub("Test club")
		c.path = "/clubs/" + c.id
		test(t, c)
	}, options...)
}

func (c club) add(details JSON) string {
	return c.officer.Post(c.path+"/members", details).Want(201).String("player")
}

func (c club) members(as *apptest.Client, query string) []clubs.Member {
	return apptest.As[struct{ Items []clubs.Member }](as.Get(c.path + "/members" + query).OK()).Items
}

func (c club) wantNames(as *apptest.Client, query string, want ...string) {
	c.t.Helper()
	var got []string
	for _, member := range c.members(as, query) {
		got = append(got, member.Name())
	}
	if !slices.Equal(got, want) {
		c.t.Errorf("members%s: got %q, want %q", query, got, want)
	}
}

func (c club) wantNotices(who *apptest.Client, want ...string) {
	c.t.Helper()
	notices, err := c.DB.Read(c.t.Context()).Notices(who.Actor().PlayerID, 20)
	var got []string
	for _, notice := range notices {
		got = append(got, notice.Code)
	}
	if slices.Sort(got); err != nil || !slices.Equal(got, want) {
		c.t.Errorf("notices: got %q, %v; want %q", got, err, want)
	}
}

func TestClubsAreEditedAndFound(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		c.add(JSON{"name": "Test Member"})
		c.officer.Do("PATCH", c.path, JSON{"name": "Società di prova", "place": "Forlì", "version": 1}).OK()
		c.officer.Do("PATCH", c.path, JSON{"name": "Stale", "version": 1}).Refused(409, "club_changed")
		c.officer.Do("PATCH", c.path, JSON{"name": " "}).Want(422)
		if got := c.members(c.officer, "?role=member")[0].Details.Club; got != "Società di prova" {
			t.Errorf("the member carries the club %q", got)
		}
		other, _ := c.outsider.NewClub("Another")
		for query, want := range map[string]int{"": 2, "q=FORLI+soc": 1, "q=orli": 0, "q=%25": 2, "mine=true": 1} {
			if got := c.officer.Get("/clubs?" + query).OK().Len("items"); got != want {
				t.Errorf("%s: %d clubs, want %d", query, got, want)
			}
		}

		var logo bytes.Buffer
		if err := png.Encode(&logo, image.NewGray(image.Rect(0, 0, 4, 4))); err != nil {
			t.Fatal(err)
		}
		c.outsider.Do("PUT", "/clubs/"+other+"/logo", "text").Refused(422, "not_a_picture")
		if got := c.outsider.Do("PUT", "/clubs/"+other+"/logo", logo.String()).OK().String("logo"); !strings.HasPrefix(got, "/pictures/") {
			t.Errorf("logo = %q", got)
		}
		c.officer.Do("DELETE", c.path, nil).Refused(409, "club_in_use")
		c.outsider.Do("DELETE", "/clubs/"+other, nil).Want(204)
		c.outsider.Get("/clubs/" + other).Want(404)
	})
}

func TestOnlyOfficersSeeWhoAMinorIs(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		year := c.DB.Estimate().Wall.Time().Year() - 10
		minor := c.add(JSON{"name": "Test Minorsurname", "card": "CARD77", "birth_year": year})
		c.officer.Post(c.path+"/members", JSON{"name": "Test Other", "card": "card77"}).Refused(409, "club_card_taken")
		c.officer.JoinClub(c.id, c.outsider)
		for _, reader := range []*apptest.Client{c.Stranger(), c.outsider} {
			seen := string(reader.Get(c.path).OK().Body) + string(reader.Get(c.path+"/members").OK().Body)
			for _, secret := range []string{"Minorsurname", "CARD77", "birth_year", "invitation_code"} {
				if strings.Contains(seen, secret) {
					t.Errorf("%s is in %s", secret, seen)
				}
			}
			c.wantNames(reader, "?q=minorsurname")
			c.wantNames(reader, "?q=card77")
		}
		c.outsider.Get(c.path + "/members?others=true").Want(403)
		c.wantNames(c.officer, "?q=card77", "Test Minorsurname")
		c.officer.Do("PATCH", c.path, JSON{"names_minors": true}).OK()
		c.wantNames(c.Stranger(), "?q=test", "Test Minorsurname")
		c.officer.Do("PATCH", c.path, JSON{"names_minors": false}).OK()

		c.officer.Do("DELETE", c.path+"/members/"+minor, nil).Want(204)
		if got := c.members(c.officer, "?others=true")[0].Participant.Name; got != "Test M." {
			t.Errorf("a former member is shown as %q", got)
		}
		c.officer.Do("PUT", c.path+"/members/"+minor, JSON{"role": "officer"}).Refused(409, "officer_needs_account")
		c.officer.Do("PUT", c.path+"/members/"+minor, JSON{"role": "member"}).Want(204)
		c.wantNames(c.Stranger(), "?q=test", "Test M.")
	})
}

func TestJoiningByRequestAndByInvitation(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		them := c.path + "/members/outsider"
		c.officer.Do("PUT", them, JSON{"role": "member"}).Want(404) // Nobody is enrolled unasked.
		c.outsider.Post(c.path+"/join", nil).OK()
		c.outsider.Post(c.path+"/join", nil).OK()
		c.wantNames(c.Stranger(), "", "officer")
		c.outsider.Get(c.path + "/members?role=requested").Want(403)
		c.wantNames(c.officer, "?role=requested", "outsider")
		c.officer.Do("DELETE", them, nil).Want(204)
		c.outsider.Post(c.path+"/join", nil).OK()
		c.officer.Do("PUT", them, JSON{"role": "member"}).Want(204)
		c.wantNames(c.Stranger(), "", "officer", "outsider")
		c.outsider.Post(c.path+"/leave", nil).OK()

		old := c.officer.Get(c.path).String("invitation_code")
		code := c.officer.Post(c.path+"/invitation", nil).OK().String("invitation_code")
		c.outsider.Post(c.path+"/join", JSON{"code": old}).Refused(422, "club_invitation")
		c.outsider.Post(c.path+"/join", JSON{"code": code}).OK()
		c.wantNames(c.Stranger(), "?role=member", "outsider")
		c.wantNotices(c.officer, "club_joined", "club_requested", "club_requested")
		c.wantNotices(c.outsider, "club_accepted", "club_declined")
		if got := c.outsider.Get("/me/export").OK().String("clubs.0.role"); got != "member" {
			t.Errorf("the data download has the role %q", got)
		}
	})
}

func TestAClubKeepsAnOfficer(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		c.officer.Post(c.path+"/leave", nil).Refused(409, "last_officer")
		c.officer.Do("PUT", c.path+"/members/officer", JSON{"role": "member"}).Refused(409, "last_officer")
		c.officer.JoinClub(c.id, c.outsider)
		c.officer.Post("/me/delete", JSON{"password": apptest.Password}).Refused(409, "last_officer_of")
		c.officer.Do("PUT", c.path+"/members/outsider", JSON{"role": "officer"}).Want(204)

		var leaving sync.WaitGroup
		both := map[string]*apptest.Client{"officer": c.officer, "outsider": c.outsider}
		for _, officer := range both {
			leaving.Go(func() { officer.Post(c.path+"/leave", nil) })
		}
		leaving.Wait()
		left := c.members(c.Stranger(), "?role=officer")
		if len(left) != 1 {
			t.Fatalf("%d officers are left", len(left))
		}

		admin := c.Admin("admin")
		both[left[0].Player].Post("/me/delete", JSON{"password": apptest.Password}).Want(204)
		c.wantNames(c.Stranger(), "")
		c.Register("heir").Post(c.path+"/join", nil).OK()
		c.wantNotices(admin, "club_orphaned", "club_requested")
		admin.Do("PUT", c.path+"/members/heir", JSON{"role": "officer"}).Want(204)
		c.wantNames(c.Stranger(), "?role=officer", "heir")
	})
}

func TestMembershipFollowsAMergeAndEndsWithAnErasure(t *testing.T) {
	eachClub(t, func(_ *testing.T, c club) {
		duplicate, former := c.add(JSON{"name": "Test Duplicate"}), c.add(JSON{"name": "Test Former"})
		c.officer.Do("DELETE", c.path+"/members/"+former, nil).Want(204)
		c.officer.Post("/players/"+duplicate+"/merge", JSON{"into": former}).OK()
		c.wantNames(c.Stranger(), "?role=member", "Test Former")
		c.officer.Do("DELETE", "/players/"+former, nil).Want(204)
		c.wantNames(c.Stranger(), "", "officer")
		c.wantNames(c.officer, "?others=true")
	})
}

func TestFoundingHasAQuota(t *testing.T) {
	eachClub(t, func(_ *testing.T, c club) {
		for i := range 4 {
			c.officer.NewClub(fmt.Sprint("Club ", i))
		}
		c.officer.Post("/clubs", JSON{"name": "One too many"}).Want(409)
	}, apptest.Limited)
}
