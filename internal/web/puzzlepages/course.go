package puzzlepages

import (
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/play/course"
	"github.com/damiera/damiera/internal/web/ui"
)

type lessonPage struct {
	course.Lesson
	Board exercise
	// All is the course, in which this lesson is the Number-th. Next is nil after the last.
	All    []course.Lesson
	Number int
	Next   *course.Lesson
	// Verdict is nil until a move is tried.
	Verdict *course.LessonVerdict
}

func hasCourse(name string) bool {
	variant, err := engine.ParseVariant(name)
	return err == nil && course.Teaches(variant)
}

func goToUsualCourse(v *ui.Visit) error {
	return v.Redirect("/course/" + engine.DefaultVariant.String())
}

func goToFirstLesson(v *ui.Visit) error {
	lessons, err := course.Lessons(v.Param("variant"), v.Lang)
	if err != nil {
		return err
	}
	return v.Redirect("/course/" + v.Param("variant") + "/" + lessons[0].Key)
}

func showLesson(v *ui.Visit) error {
	lessons, err := course.Lessons(v.Param("variant"), v.Lang)
	if err != nil {
		return err
	}
	index, err := course.Find(lessons, v.Param("lesson"))
	if err != nil {
		return err
	}
	page := lessonPage{Lesson: lessons[index], All: lessons, Number: index + 1}
	if page.Number < len(lessons) {
		page.Next = &lessons[page.Number]
	}
	if move := v.Form.Text("move"); move != "" && v.Refusal == nil {
		if page.Verdict, err = page.Judge(move, v.Lang); err != nil {
			return v.Refuse(err, showLesson)
		}
	}
	position := page.Position()
	if page.Verdict == nil || !page.Verdict.Right {
		page.Board = newExercise(position, nil, false)
		page.Board.Legal = page.Choices
		return v.Render("lesson", page)
	}
	move, err := position.ParseMove(page.Verdict.Move)
	if err != nil {
		return err
	}
	page.Board = newExercise(position, []engine.Move{move}, false)
	return v.Render("lesson", page)
}
