package api

import (
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play/course"
)

const coursesTag = "Courses"

type pageOfCourse struct {
	Variant string `path:"variant"`
	paging.Request
}

type moveInLesson struct {
	Variant string `path:"variant"`
	Lesson  string `path:"lesson" doc:"Its key."`
	Move    string `query:"move" required:"true" doc:"As in a game."`
}

func courseRoutes(s *server) {
	handle(s, route{
		at: "GET /courses/{variant}/lessons", id: "listLessons", tag: coursesTag, summary: "List the lessons that teach a variant",
		description: "In order, and in the language of Accept-Language.",
	}, func(c *call, in *pageOfCourse) (paging.List[course.Lesson], error) {
		return pageOf[course.Lesson](in.Request)(course.Lessons(in.Variant, c.language()))
	})
	handle(s, route{
		at: "GET /courses/{variant}/lessons/{lesson}/verdict", id: "judgeLessonMove", tag: coursesTag,
		summary:     "Have a move in a lesson's exercise judged",
		description: "Stores nothing. A forbidden move gets a verdict too; only an unreadable or ambiguous one is refused (422).",
	}, func(c *call, in *moveInLesson) (*course.LessonVerdict, error) {
		lessons, err := course.Lessons(in.Variant, c.language())
		if err != nil {
			return nil, err
		}
		index, err := course.Find(lessons, in.Lesson)
		if err != nil {
			return nil, err
		}
		return lessons[index].Judge(in.Move, c.language())
	})
}
