package interclubpages_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/events/prizes"
	"github.com/damiera/damiera/internal/events/series"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/roster"
)

const (
	threeTeams = "Campionato di prova\nSQUADRA;Damiera;Nome;Circolo;Elo\n" +
		"Nord;2;Nord Due;Circolo N;1500\n;1;Nord Uno (C);;1900\n;R;Nord Tre;;1000\n" +
		"=Sud;1;Sud Uno;Circolo S;1800\n;2;Sud Due;Circolo X;1400\n" +
		"Est;1;Est Uno;;1700\n;2;Est Due;;1600\n"
	threeSquads = "=Sud (): Sud Uno, Sud Due; Est (): Est Uno, Est Due; Nord (Circolo N): Nord Uno*, Nord Due, Nord Tre"
)

type league struct {
	organiser *apptest.Client
	id, path  string
}

func newLeague(organiser *apptest.Client, more JSON) league {
	plan := JSON{"name": "Test league", "format": "round_robin", "boards": 2, "over_the_board": true}
	for name, value := range more {
		plan[name] = value
	}
	id := organiser.Post("/tournaments", plan).Want(http.StatusCreated).String("id")
	return league{organiser, id, "/tournaments/" + id}
}

func (l league) start(file string) league {
	l.organiser.Post(l.path+"/roster", file).OK()
	l.organiser.Post(l.path+"/start", nil).OK()
	return l
}

// playRound gives every board to the higher rating.
func (l league) playRound() league {
	snap := l.organiser.Site.Event(l.id)
	for _, p := range snap.Boards() {
		outcome := tournament.FirstWins
		if snap.Entry(p.First.ID).Rating < snap.Entry(p.Second.ID).Rating {
			outcome = tournament.SecondWins
		}
		l.organiser.SetResult(l.id, p.MatchID, desk.ResultInput{Outcome: outcome})
	}
	return l
}

// play plays every round. Of threeTeams, Nord then has 3 match points, Est 2 and Sud 1.
func (l league) play() league {
	for len(l.organiser.Site.Event(l.id).Boards()) > 0 {
		l.playRound()
	}
	return l
}

func TestARosterEntersTeams(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		organiser := site.Register("organiser")
		l := newLeague(organiser, JSON{"max_entrants": 4})
		preview := webtest.As(organiser).Get(l.path+"/desk/roster").Says("mark the captain").
			Submit("/desk/roster", "roster", threeTeams).Says("Nord, no. 2", "Captain", "Board order")
		preview.Submit("/import")
		want(t, "teams", squads(site, l.id), threeSquads)
		want(t, "the first seed's rating, without its reserve", site.Event(l.id).Teams()[0].Rating, "1700")

		for file, problem := range map[string]string{
			"Squadra;Nome\nnord;Altro Uno":                   "team_entered",
			"Squadra;Nome\nOvest;Nord Tre":                   "entered_already",
			"Squadra;Nome\nOvest;Altro Uno\nIsole;Altro Due": "no_place",
			"Nome\nAltro Uno":                                "no_team",
		} {
			want(t, file, organiser.Post(l.path+"/roster", file).Refused(422, "bad_roster_row").String("problem"), problem)
		}
		crowd := "Squadra;Nome"
		for i := range 41 {
			crowd += fmt.Sprintf("\nOvest;Altro %d", i)
		}
		want(t, "a crowd", organiser.Post(l.path+"/roster", crowd).Refused(422, "bad_roster_row").String("problem"), "team_too_large")

		for _, language := range []string{"it", "en"} {
			again := newLeague(organiser, nil)
			organiser.Post(again.path+"/roster", string(organiser.Get(l.path+"/entrants.xlsx?lang="+language).OK().Body)).OK()
			want(t, "exported and imported in "+language, squads(site, again.id), threeSquads)
		}
	})
}

func TestARosterDoesNotGetPastABlock(t *testing.T) {
	site := apptest.New(t)
	p := site.RegisterAll("organiser", "test-1")
	p["test-1"].Do(http.MethodPut, "/me/blocks/organiser", nil).Want(http.StatusNoContent)
	for _, boards := range []int{0, 2} {
		l := newLeague(p["organiser"], JSON{"boards": boards})
		refusal := p["organiser"].Post(l.path+"/roster", "Team,Username\nNord,organiser\nNord,test-1").Refused(422, "bad_roster_row")
		want(t, "refusal", []any{refusal.String("problem"), refusal.Int("line")}, "[cannot_be_entered 3]")
	}
}

func TestALeagueInFilesOnPaperAndInFrames(t *testing.T) {
	site := apptest.New(t)
	organiser, stranger := site.Register("organiser"), webtest.Stranger(site)
	l := newLeague(organiser, JSON{"fixed_order": true}).start(threeTeams)
	stranger.Get(l.path+"/print/line-ups?round=rounds-3").Want(http.StatusOK, "Line-up", "Nord Tre", "must keep this order")
	webtest.As(organiser).Get(l.path+"/print/cards").Want(http.StatusOK, "Est Uno", "Est Due")
	l.play()

	for file, lines := range map[string][]string{
		"standings.csv":    {"Match points,Board points,", ",Board 1,Board 2\r\n", "1,Nord,Circolo N,,playing,1,1,0,3,6,", "3,'=Sud,"},
		"pairings.csv":     {"First team,Second team,Board points of the first", ",2,2,draw,,1,1,"},
		"boards.csv":       {",1,Nord,Nord Uno,Est,Est Uno,White,2,0,1,0,0,first wins", ",2,Nord,Nord Due,Est,Est Due,Black,0,2,0,1,0,second wins"},
		"board-tables.csv": {"1,1,Nord Uno,,Nord,4,2,2,0,0", "2,1,Est Due,,Est,4,2,2,0,0"},
	} {
		text := string(site.Stranger().Get(l.path + "/" + file + "?lang=en").OK().Body)
		for _, line := range lines {
			if !strings.Contains(text, line) {
				t.Errorf("%s lacks %q:\n%s", file, line, text)
			}
		}
		site.Stranger().Get(l.path + "/" + strings.Replace(file, ".csv", ".xlsx", 1)).OK()
	}
	whole := site.Stranger().Get(l.path + "/export.json").OK()
	want(t, "JSON", []int{whole.Len("teams"), whole.Len("encounters"), whole.Len("encounters.0.boards"), whole.Len("board_tables")}, "[3 3 2 2]")

	for page, texts := range map[string][]string{
		l.path + "/print/result-sheets?round=rounds-3": {"Result sheet", "Sud Uno White 0 Nord Uno Black 2", "Nord Due White 2", "Total 0 4"},
		l.path + "/print/results?round=rounds-3":       {"=Sud 0–4 Nord", "Sud Due (b) 0–2 Nord Due (w)"},
		l.path + "/print/pairings?round=rounds-3":      {"Nord Due Nord 2.2 White Sud Due", "Est – –"},
		l.path + "/print/crosstable":                   {"2–2 4–0"},
		l.path + "/print/entrants":                     {"Nord Tre"},
		l.path + "/print/board-tables":                 {"1 Est Due Est 4"},
		"/embed" + l.path + "/encounters":              {"Nord Uno"},
		"/embed" + l.path + "/board-tables":            {"Board 2", "1 Est Due Est 4"},
	} {
		stranger.Get(page).Want(http.StatusOK, texts...)
	}
	webtest.As(organiser).Get(l.path+"/print/report").Want(http.StatusOK, "3 teams on 2 boards", "Board 2", "=Sud 0–4 Nord")
}

func TestWhoeverLeftATeamIsNotOfferedOnItsSheet(t *testing.T) {
	site := apptest.New(t)
	l := newLeague(site.Register("organiser"), nil).start(threeTeams).playRound()
	gone := site.Event(l.id).Teams()[0].Players[1].Player
	l.organiser.Post(l.path+"/entries/"+gone+"/disqualify", JSON{}).OK()
	webtest.Stranger(site).Get(l.path + "/print/line-ups?round=rounds-3").Says("Nord Tre").Lacks("Nord Due")
	file, err := roster.Read(l.organiser.Get(l.path+"/entrants.xlsx?lang=en").OK().Body, roster.Choices{Teams: true})
	if err != nil {
		t.Fatal(err)
	}
	want(t, "the statuses of Nord", file.Columns[len(file.Columns)-1].Samples, "[playing playing disqualified]")
}

func TestBoardPrizesGoToPlayersAndTheRestToTeams(t *testing.T) {
	site := apptest.New(t)
	organiser := site.Register("organiser")
	l := newLeague(organiser, nil).start(threeTeams).play()
	webtest.As(organiser).Get(l.path+"/desk/prizes").Submit("/desk/prizes",
		"prizes[0].name", "Gold 2", "prizes[0].board", "2", "prizes[0].amount", "500", "prizes[1].name", "Cup", "prizes[1].amount", "100",
		"prizes[2].name", "Gold 1", "prizes[2].board", "1", "prizes[3].name", "Silver 2", "prizes[3].board", "2")
	var winners []string
	for _, award := range apptest.As[struct{ Items []prizes.Award }](organiser.Get(l.path + "/prizes").OK()).Items {
		winners = append(winners, award.Participant.Name)
	}
	want(t, "winners", strings.Join(winners, ", "), "Est Due, Nord, Nord Uno, Nord Due")
	webtest.Stranger(site).Get(l.path + "/prizes").Says("Rank 2 on board 2, with 2 points")
	webtest.As(organiser).Get(l.path+"/print/diplomas?for=prizes").Says("Est Due Est Board 2: 1st", "Cup")
	webtest.As(organiser).Get(l.path + "/print/diplomas?for=first").Lacks("Est Due")

	third := JSON{"prizes": []JSON{{"name": "Gold 3", "board": 3}}}
	want(t, "no such board", organiser.Do(http.MethodPut, l.path+"/prizes", third).Want(422).String("field"), "prizes[0].board")
	organiser.Do(http.MethodPut, newLeague(organiser, JSON{"boards": 0}).path+"/prizes", third).Refused(422, "board_prize_needs_teams")
}

func TestATeamKeepsOneLineOfASeries(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		organiser := site.Register("organiser")
		id := organiser.Post("/series", JSON{"name": "Test", "points_by_place": []int{10, 6, 3}}).Want(http.StatusCreated).String("id")
		first := newLeague(organiser, JSON{"series_id": id}).start(threeTeams).play()
		newLeague(organiser, JSON{"series_id": id}).start("Team,Name,Rating\nEST,A Uno,1900\n,A Due,1900\nNord,B Uno,1000\n,B Due,1000").play()
		var lines []string
		for _, line := range apptest.As[struct{ Items []series.SeriesStanding }](organiser.Get("/series/" + id + "/standings").OK()).Items {
			lines = append(lines, fmt.Sprint(line.Rank, " ", line.Participant.Name, " ", line.Points))
		}
		want(t, "table", len(lines), "3")
		want(t, "totals", []bool{strings.Contains(fmt.Sprint(lines), "1 EST 16"), strings.Contains(fmt.Sprint(lines), "1 Nord 16")}, "[true true]")
		earlier := site.Event(first.id).Standings(false)[0].Player
		webtest.Stranger(site).Get("/series/"+id+"/players/"+url.PathEscape(earlier)).Want(http.StatusOK, "Nord", "16")
		webtest.Stranger(site).Get("/series/" + id).Says("Team")
	})
}

func BenchmarkImportOf400Teams(b *testing.B) {
	var file strings.Builder
	file.WriteString("Team;Name")
	for i := range 400 * 8 {
		fmt.Fprintf(&file, "\nT%d;Guest N%d", i/8, i)
	}
	for b.Loop() {
		b.StopTimer()
		organiser := apptest.New(b).Register("organiser")
		l := newLeague(organiser, JSON{"format": "swiss", "rounds": 7, "boards": 6})
		b.StartTimer()
		organiser.Post(l.path+"/roster", file.String()).OK()
	}
}
