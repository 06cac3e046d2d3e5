// Package course teaches a variant on the board, by the exercises of its rulebook. It stores nothing.
package course

import (
	"errors"
	"slices"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/play"
)

// Lesson is one rule of a course, with its exercise.
type Lesson struct {
	Key     string        `json:"key"`
	Chapter string        `json:"chapter"`
	Title   string        `json:"title"`
	Rule    string        `json:"rule" doc:"The rule, in a sentence or two."`
	Task    string        `json:"task"`
	FEN     string        `json:"fen"`
	Choices []play.Effect `json:"choices" doc:"The moves to offer: the legal ones, mixed with any that the rule forbids."`

	position engine.Position
	answers  []string
}

// LessonVerdict is the judgement of a move in an exercise.
type LessonVerdict struct {
	Move   string  `json:"move" doc:"With its full path, if it is legal."`
	Right  bool    `json:"right"`
	Broken *string `json:"broken_rule" doc:"As the rule of an illegal_move; null for a legal move."`
	Text   string  `json:"text"`
}

// Teaches reports whether a variant has a course.
func Teaches(variant engine.Variant) bool {
	return slices.ContainsFunc(variant.Rulebook(), func(c engine.Chapter) bool { return slices.ContainsFunc(c.Lessons, hasExercise) })
}

func hasExercise(lesson engine.Lesson) bool { return lesson.Exercise != engine.Exercise{} }

// Lessons lists a variant's course in order.
func Lessons(variantName string, lang i18n.Language) (lessons []Lesson, err error) {
	variant, err := engine.ParseVariant(variantName)
	if err != nil || !Teaches(variant) {
		return nil, fault.NotFound("course")
	}
	for _, chapter := range variant.Rulebook() {
		for _, lesson := range chapter.Lessons {
			if !hasExercise(lesson) {
				continue
			}
			position, err := engine.ParseFEN(variant, lesson.Exercise.FEN)
			if err != nil {
				return nil, err
			}
			choices, err := choicesIn(position, strings.Fields(lesson.Exercise.Traps))
			if err != nil {
				return nil, err
			}
			lessons = append(lessons, Lesson{
				Key: lesson.Key, Chapter: chapter.Key, Title: lang.T("rules." + lesson.Key + ".title"),
				Rule: lang.T("course." + lesson.Key + ".rule"), Task: lang.T("course." + lesson.Key + ".task"),
				FEN: position.FEN(), Choices: choices, position: position, answers: strings.Fields(lesson.Exercise.Answers),
			})
		}
	}
	return lessons, nil
}

// Find returns the index of the lesson that has a key.
func Find(lessons []Lesson, key string) (int, error) {
	index := slices.IndexFunc(lessons, func(l Lesson) bool { return l.Key == key })
	if index < 0 {
		return 0, fault.NotFound("lesson")
	}
	return index, nil
}

// Position is that of the exercise.
func (l Lesson) Position() engine.Position { return l.position }

// Judge has the arbiter of real games say whether a move is legal. It refuses only a text that names no single move.
func (l Lesson) Judge(text string, lang i18n.Language) (*LessonVerdict, error) {
	move, err := l.position.ParseMove(text)
	if refused, ok := errors.AsType[*engine.MoveError](err); ok && refused.Kind == engine.Illegal {
		why := fault.From(play.Refusal("move", err)).Message(lang)
		return &LessonVerdict{Move: refused.Text, Broken: &refused.Rule, Text: lang.T("course.forbidden", "Move", refused.Text, "Why", why)}, nil
	}
	if err != nil {
		return nil, play.Refusal("move", err)
	}
	verdict := &LessonVerdict{Move: move.String(), Right: slices.Contains(l.answers, move.String())}
	if verdict.Right {
		verdict.Text = lang.T("course.right", "Move", verdict.Move)
	} else {
		verdict.Text = lang.T("course.not_asked", "Move", verdict.Move, "Task", l.Task)
	}
	return verdict, nil
}
