package clubpages_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

type JSON = apptest.JSON

func TestASecretarysEveningOnAPhone(t *testing.T) {
	site := apptest.New(t)
	p := webtest.Browser(site.Register("officer")).Phone().Language("it").Go("/clubs/new")
	p.Fill("#name", "Circolo di prova")
	p.Fill("#place", "Città di prova")
	p.Follow("main form .button")
	club := p.Path()

	const list = "Cognome;Nome;Tessera;Cat.;Anno di nascita\nProva;Niccolò;101;A;1960\nProva;Due;102;B;1970\nProva;Tre;103;B;1980\n"
	for _, text := range []string{list, strings.Replace(list, ";A;", ";C;", 1) + "Prova;Quattro;;;\n"} {
		p.Go(club+"/roster").Fill("#roster", text)
		p.Follow("#roster-form .button")
		p.Screenshot("club-import")
		p.Follow("#import")
	}
	site.Register("asker").Post(club+"/join", nil).OK()
	p.Go(club + "/members").Follow(`#requests [value="member"]`)
	p.WaitText(".club-head", "6 soci")
	p.Audit()
	p.Screenshot("club-members")

	p.Go(club).Follow("#club-tools .primary")
	p.Fill("#name", "Serata di prova")
	p.Follow(".plan-summary .primary")
	p.WaitText("#event-club", "Circolo di prova")
	p.Follow("#to-desk")
	p.Follow(`a[href$="/desk/members"]`)
	p.Click(`#ticks [name="q"]`)
	p.Keys("niccolo")
	if shown := p.Count(".ticks li"); shown != 1 {
		t.Errorf("%d members fit the search", shown)
	}
	p.Keys(kb.Enter)
	p.Click(".ticks li:last-child input")
	p.WaitText("#ticked", "2")
	p.Audit()
	p.Screenshot("club-ticks")
	p.Follow("#save")
	p.WaitText("#before .facts dd", "2")

	p.Go(club).Audit()
	p.Screenshot("club-phone")
	p.Desktop().Go(club).Screenshot("club")
	p.Go(club + "/members").Screenshot("club-members-wide")
	p.Go(club + "/edit").Audit()
	p.Go("/clubs").Audit()
	p.Screenshot("clubs")
}

func TestTicksFromTwoTabsAddUpAndSurviveARefusal(t *testing.T) {
	t.Parallel()
	officer := apptest.New(t).Register("officer")
	id, members := officer.NewClub("Test club", "Test A", "Test B", "Test C")
	plan := JSON{"name": "Test", "format": "round_robin", "over_the_board": true, "club_id": id, "max_entrants": 2}
	event, desk := "/tournaments/"+officer.Post("/tournaments", plan).String("id"), webtest.As(officer)
	one, other := desk.Get(event+"/desk/members"), desk.Get(event+"/desk/members")
	one.Submit("/desk/members", "member", members[0], "q", "test c", "search", "on").Want(200, "Test C").Lacks("Test B")
	action, values := other.Form("/desk/members")
	values["member"] = members[1:]
	_, kept := desk.Post(action, values).Want(409, "not enough places").Form("/desk/members")
	if len(kept["member"]) != 3 || kept.Get("was") != members[0] {
		t.Errorf("the refused form holds %v", kept)
	}
	other.Submit("/desk/members", "member", members[1]).Want(200)
	desk.Get(event+"/entrants").Says("Test A", "Test B").Lacks("Test C")
}

func TestAnInvitationLinkLetsItsReaderJoin(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	officer, guest := site.Register("officer"), webtest.As(site.Register("invited"))
	id, _ := officer.NewClub("<b>Test club</b>")
	club := "/clubs/" + id
	officer.Post(club+"/members", JSON{"name": "Test Minorsurname", "card": "CARD77", "birth_year": site.DB.Estimate().Wall.Time().Year()})
	link := club + "?" + url.Values{"code": {officer.Get(club).String("invitation_code")}}.Encode()
	guest.Get(club+"?code=old").Says("no longer valid", "Ask to join")
	guest.Get(link).Says("You are invited").Submit("/join").Want(200, "You are a member", "<b>Test club</b>", "Test M.").Lacks("New tournament")
	guest.Get(club + "/members").Lacks("Minorsurname").Lacks("CARD77").Lacks("Invitation link")

	desk := webtest.As(officer)
	stale := desk.Get(club + "/edit")
	desk.Get(club+"/edit").Submit("/edit", "place", "Test town").Want(200, "Test town")
	stale.Submit("/edit", "name", "Other").Want(409, "Someone else has changed")
	desk.Get(club+"/members").Submit("/members", "name", "Test Other", "card", "CARD77").Want(409, "Test Minorsurname’s already")
}
