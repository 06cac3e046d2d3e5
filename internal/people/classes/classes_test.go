package classes_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/people/classes"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

type JSON = apptest.JSON

type school struct {
	*apptest.Site
	teacher  *apptest.Client
	id, path string
}

func newSchool(site *apptest.Site) school {
	teacher := site.Register("teacher")
	id := teacher.Post("/clubs", JSON{"name": "Test school"}).Want(201).String("id")
	return school{site, teacher, id, "/clubs/" + id}
}

func eachSchool(t *testing.T, test func(*testing.T, school), options ...apptest.Option) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, site *apptest.Site) { test(t, newSchool(site)) }, options...)
}

func (s school) logIn(slip classes.Slip) *apptest.Response {
	return s.Stranger().Post("/sessions", JSON{"username": slip.Username, "password": slip.Password})
}

func (s school) size() int { return s.teacher.Get(s.path + "/pupils?limit=200").OK().Len("items") }

func (s school) stored(t *testing.T) string {
	return strings.ToLower(fmt.Sprint(dbtest.Contents(t, s.Config.Storage.Location)))
}

func slipsOf(answer *apptest.Response) []classes.Slip {
	return apptest.As[struct{ Slips []classes.Slip }](answer).Slips
}

func names(count int) (list []string) {
	for i := range count {
		list = append(list, fmt.Sprintf("Alunno Prova%c%c", 'a'+i/26, 'a'+i%26))
	}
	return list
}

func TestNoWayOfWritingAListShowsASurname(t *testing.T) {
	t.Parallel()
	s := newSchool(apptest.New(t))
	for i, c := range []struct{ order, list, shown string }{
		{"first_name_first", "Prova Segreti", "Prova S."},
		{"surname_first", "1. Segreti Prova", "Prova S."},
		{"surname_first", "De Segreti Prova", "Prova D."},
		{"surname_first", "Provasegreti Prova", "Prova P."},
		{"surname_first", "Segreti, Prova", "Prova S."},
		{"surname_first", "Segreti\tProva", "Prova S."},
		{"first_name_first", "Prova;Segreti", "Prova S."},
		{"first_name_first", "Prova Segreti;3B;non un numero", "Prova S."},
		{"first_name_first", "\ufeffN.;Cognome;Nome;Elo\r\n1;De Segreti;Prova Due;boh\r\n", "Prova Due D."},
		{"", "Cognome,Nome\nSegreti,Prova", "Prova S."},
		{"", "Segreti Prova", ""},
		{"surname_first", "Segreti", ""},
		{"first_name_first", "Prova, Segreti", "Prova S."},
		{"", "Prova, Segreti", ""},
	} {
		query := fmt.Sprintf("?class=%d&order=%s", i, c.order)
		if c.order == "" {
			query = fmt.Sprintf("?class=%d", i)
		}
		previewed := s.teacher.Post(s.path+"/pupils/preview"+query, c.list).OK().String("rows.0.shown_as")
		slip := slipsOf(s.teacher.Post(s.path+"/pupils"+query, c.list).Want(201))[0]
		public := s.Stranger().Get("/players/" + slip.Username).OK()
		if want := map[bool]string{true: slip.Username, false: c.shown}[c.shown == ""]; previewed != c.shown || public.String("name") != want || slip.ShownAs != want {
			t.Errorf("%q: previewed as %q, shown as %q and %q, want %q", c.list, previewed, slip.ShownAs, public.String("name"), c.shown)
		}
		if seen := fmt.Sprint(apptest.As[JSON](public)); strings.Contains(strings.ToLower(seen), "segreti") {
			t.Errorf("%q: a stranger reads %s", c.list, seen)
		}
	}
}

func TestAListIsTakenWholeAndOnce(t *testing.T) {
	eachSchool(t, func(t *testing.T, s school) {
		bad := s.teacher.Post(s.path+"/pupils?class=3B", "Alunno Uno\nAlunno Due\nUno Alunno").Refused(422, "bad_roster_row")
		s.teacher.Post(s.path+"/pupils", "Alunno Uno").Refused(422, "required")
		s.teacher.Post(s.path+"/pupils?class=3B", "\n").Refused(422, "roster_empty")
		s.teacher.Post(s.path+"/pupils?class=3B", strings.Join(names(classes.MaxClassSize+1), "\n")).Refused(422, "class_too_large")
		if bad.Int("line") != 3 || bad.String("problem") != "duplicate" || s.size() != 0 {
			t.Fatalf("line %d, %s, and %d pupils", bad.Int("line"), bad.String("problem"), s.size())
		}

		var twice sync.WaitGroup
		made := make([][]classes.Slip, 2)
		for i := range made {
			twice.Go(func() { made[i] = s.teacher.Class(s.id, "3B", "Alunno Uno", "Alunno Duè") })
		}
		twice.Wait()
		slips := slices.Concat(append(made, s.teacher.Class(s.id, "3 b", "due alunno", "Alunno Tre"))...)
		if len(slips) != 3 || s.size() != 3 || slips[2].Class != "3B" {
			t.Fatalf("%d pupils from %v", s.size(), slips)
		}
		for _, slip := range slips {
			s.logIn(slip).Want(201)
			if strings.Contains(s.stored(t), slip.Password) {
				t.Errorf("the password %s is stored", slip.Password)
			}
		}
	})
}

func TestATeacherResetsOnlyTheirOwnPupils(t *testing.T) {
	eachSchool(t, func(t *testing.T, s school) {
		class, other := s.teacher.Class(s.id, "3B", "Alunno Due", "Alunno Uno"), s.teacher.Class(s.id, "4B", "Alunno Tre")
		session := &apptest.Client{Site: s.Site, Token: s.logIn(class[0]).Want(201).String("access_token")}
		session.Get("/me").OK()
		reset := func(chosen JSON) *apptest.Response { return s.teacher.Post(s.path+"/pupils/passwords", chosen) }

		one := slipsOf(reset(JSON{"username": class[0].Username}).OK())
		session.Get("/me").Want(401)
		s.logIn(class[0]).Want(401)
		s.logIn(one[0]).Want(201)
		s.logIn(class[1]).Want(201)

		s.teacher.Post(s.path+"/classes/rename", JSON{"class": "3B", "name": "4b"}).Refused(422, "class_exists")
		s.teacher.Post(s.path+"/classes/rename", JSON{"class": "3B", "name": "4A"}).Want(204)
		all := slipsOf(reset(JSON{"class": "4A"}).OK())
		s.logIn(class[1]).Want(401)
		s.logIn(all[0]).Want(201)
		s.logIn(all[1]).Want(201)
		s.logIn(other[0]).Want(201)

		member, rival := s.Register("member"), s.Register("rival")
		s.teacher.JoinClub(s.id, member)
		foreign := rival.Pupil(rival.Post("/clubs", JSON{"name": "Another"}).Want(201).String("id"), "Alunno Altrove")
		for _, spared := range []*apptest.Client{member, s.teacher, foreign} {
			reset(JSON{"username": spared.Username}).Want(404)
			s.teacher.Do(http.MethodDelete, s.path+"/pupils/"+spared.Username, nil).Want(404)
			spared.Login()
		}
		reset(JSON{}).Refused(422, "pupil_or_class")
		member.Post(s.path+"/pupils/passwords", JSON{"class": "4A"}).Refused(403, "not_officer")
		s.teacher.Do(http.MethodDelete, s.path+"/members/"+class[0].Username, nil).Refused(409, "pupil_stays_in_club")
		s.teacher.Do(http.MethodPut, s.path+"/members/"+class[0].Username, JSON{"role": "officer"}).Refused(409, "pupil_stays_in_club")
		if s.Accounts.SetAdmin(t.Context(), class[0].Username, true) == nil {
			t.Error("a pupil became an administrator")
		}
	})
}

func TestOnlyTheClubChangesHowAPupilIsNamed(t *testing.T) {
	t.Parallel()
	s := newSchool(apptest.New(t))
	pupil := s.teacher.Pupil(s.id, "Prova Segreti")
	path := "/players/" + pupil.Username
	wantShown := func(name string) {
		t.Helper()
		if got := s.Stranger().Get(path).OK().String("name"); got != name {
			t.Errorf("shown as %q, want %q", got, name)
		}
	}
	pupil.Do(http.MethodPatch, path, JSON{"name": "Anything"}).Refused(403, "not_for_pupils")
	s.Register("outsider").Do(http.MethodPatch, path, JSON{"name": "Anything"}).Refused(403, "not_keeper")
	s.teacher.Do(http.MethodPatch, path, JSON{"name": ""}).Refused(422, "required")
	s.teacher.Do(http.MethodPatch, path, JSON{"name": "Riservati Altra"}).OK()
	wantShown(pupil.Username)
	s.teacher.Do(http.MethodPatch, path, JSON{"first_name": "Altra"}).OK()
	wantShown("Altra R.")
	s.teacher.Do(http.MethodPatch, s.path, JSON{"names_minors": true}).OK()
	wantShown("Riservati Altra")
}

func TestADeletedPupilLeavesNoName(t *testing.T) {
	eachSchool(t, func(t *testing.T, s school) {
		pupil, class := s.teacher.Pupil(s.id, "Primonome Segretouno"), s.teacher.Class(s.id, "3/B", "Secondonome Segretodue", "Terzonome Segretotre")
		if own := pupil.Get("/me/export").OK(); own.String("account.class") != "Test class" || own.String("account.pupil_of") != s.id {
			t.Errorf("the pupil's data has %v", own.Value("account"))
		}
		game := pupil.Challenge(s.teacher, JSON{})
		s.teacher.Do(http.MethodDelete, s.path+"/pupils/"+pupil.Username, nil).Want(204)
		if pupil.Get("/me").Want(401); s.size() != 2 {
			t.Errorf("%d pupils are left", s.size())
		}
		s.teacher.Do(http.MethodDelete, s.path+"/classes?class=3/B", nil).Want(204)
		s.logIn(class[1]).Want(401)
		s.Settle()
		if found := regexp.MustCompile(`.{0,80}(segreto|onome)`).FindString(s.stored(t)); found != "" || !s.Match(game.MatchID).Status.Over() {
			t.Errorf("still stored: %q; the match is %s", found, s.Match(game.MatchID).Status)
		}
	})
}

func TestClosedRegistrationLeavesClassesToAdministrators(t *testing.T) {
	t.Parallel()
	s := newSchool(apptest.New(t))
	admin := s.Admin("admin")
	admin.Do(http.MethodPut, "/admin/registration", JSON{"open": false}).Want(204)
	s.teacher.Post(s.path+"/pupils?class=3B", "Alunno Uno").Refused(403, "classes_closed")
	admin.Class(s.id, "3B", "Alunno Uno")
	s.logIn(slipsOf(s.teacher.Post(s.path+"/pupils/passwords", JSON{"class": "3B"}).OK())[0]).Want(201)
}

func TestNewAccountsAreRationed(t *testing.T) {
	t.Parallel()
	s := newSchool(apptest.New(t, apptest.Limited, apptest.FakeTime))
	for class := range 5 {
		s.teacher.Class(s.id, fmt.Sprint(class), names(classes.MaxClassSize)...)
	}
	s.teacher.Post(s.path+"/pupils?class=last", "Alunno Uno").Refused(429, "rate_limited")
}

func TestEachLanguageHasEnoughEasyWords(t *testing.T) {
	for _, lang := range []i18n.Language{i18n.English, i18n.Italian} {
		easy := slices.Compact(slices.Sorted(strings.FieldsSeq(lang.T("classes.easy_words"))))
		if plain := regexp.MustCompile(`^([a-z]{3,7} )+$`); len(easy) < 128 || !plain.MatchString(strings.Join(easy, " ")+" ") {
			t.Errorf("%s has %d: %v", lang.Tag(), len(easy), easy)
		}
	}
}
