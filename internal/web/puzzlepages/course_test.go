package puzzlepages_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestAStrangerFollowsEachCourseToItsEndWithoutScripts(t *testing.T) {
	browser := webtest.Stranger(apptest.New(t))
	for _, variant := range engine.Variants() {
		course := "/course/" + variant.String()
		page := browser.Get(course)
		for _, chapter := range variant.Rulebook() {
			for _, lesson := range chapter.Lessons {
				path := course + "/" + lesson.Key
				if !strings.Contains(page.HTML, `action="`+path+`"`) && !strings.Contains(page.HTML, `id="onward" href="`+path+`"`) {
					t.Fatalf("%s does not lead to %s", page.Path, path)
				}
				answer := strings.Fields(lesson.Exercise.Answers)[0]
				page = browser.Get(path + "?move=" + answer).Says("Right: " + answer)
			}
		}
		page.Says("That was the last lesson")
	}
	browser.Get("/course").Says("Make a king", "lesson 1 of 10")
	browser.Get("/course/italian/man?move=23-19").Says("is allowed, but is not what is asked").Lacks("Next lesson")
	browser.Get("/course/italian/man?move=hello").Want(http.StatusUnprocessableEntity, "square numbers", "Make a king")
	browser.Get("/course/english/most_kings").Want(http.StatusNotFound, "no such lesson")
	browser.Get("/course/chess").Want(http.StatusNotFound, "no such course")
}

func TestTheAPIGivesALessonWithoutItsAnswerAndJudgesAMove(t *testing.T) {
	learner := apptest.New(t).Stranger().With("Accept-Language", "it")
	const lessons = "/courses/italian/lessons"
	list := learner.Get(lessons).OK()
	if list.String("items.7.title") != "2. Con la dama" || list.Len("items.7.choices") != 2 || list.Len("items.7.choices.1.captured") != 2 {
		t.Errorf("got %s", list.Body)
	}
	if wrong := learner.Get(lessons + "/with_king/verdict?move=29x22x13").OK(); wrong.Value("right") != false || wrong.String("broken_rule") != "capture_with_king" {
		t.Errorf("got %s", wrong.Body)
	}
	if right := learner.Get(lessons + "/with_king/verdict?move=24x8").OK(); right.Value("right") != true || right.String("text") != "Giusto: 24x15x8." {
		t.Errorf("got %s", right.Body)
	}
	learner.Get(lessons+"/with_king/verdict?move=99-1").Refused(http.StatusUnprocessableEntity, "illegal_move")
	learner.Get(lessons+"/none/verdict?move=24x8").Refused(http.StatusNotFound, "not_found")
}

func TestALearnerTriesAForbiddenCaptureOnAPhoneAndGoesOnByKeyboard(t *testing.T) {
	page := browsertest.New(t, apptest.New(t).URL).Phone().Language("it").Go("/rules/italian")
	page.Follow("#course")
	page.Wait(".board.playable")
	page.Eval(`document.querySelector('`+browsertest.Square(6)+`').focus()`, nil)
	page.Keys(kb.Enter, kb.ArrowUp, kb.Enter)
	page.WaitText("#verdict", "Giusto")
	page.WaitUntil(`document.activeElement.id === 'onward'`)
	page.InView("#onward", ".board")
	page.Glance("lesson-right")
	page.Keys(kb.Enter)
	page.WaitPath("/course/italian/king")

	page.Go("/course/italian/most_kings").Wait(".board.playable")
	page.InView("#verdict", ".board")
	page.Move("30x21x14x5")
	page.WaitText("#verdict", "maggior numero di dame")
	page.WaitUntil(`document.activeElement.id === 'verdict'`)
	page.Wait(".board.playable")
	page.InView("#verdict", ".board")
	page.Screenshot("lesson-wrong")
	page.Audit()
	page.Move("30x23x16x7")
	page.WaitText("#verdict", "Giusto")

	page.Go("/course/international/flying_capture").Wait(".board.playable")
	page.InView("#verdict", ".board")
	page.Move("46x28")
	page.WaitText("#verdict", "Non 46x28")
	page.Wait(".board.playable")
	page.Glance("lesson-international")
	page.Move("46x23x1")
	page.WaitText("#verdict", "Giusto")
}
