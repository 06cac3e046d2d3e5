package engine

import "slices"

// Chapter is a group of lessons in a variant's rulebook. Its title is found by its key.
type Chapter struct {
	Key     string
	Lessons []Lesson
}

// Lesson is one rule, whose words are found by its key, with a position whose legal moves show it.
type Lesson struct {
	Key string
	FEN string
	// Exercise puts the lesson in the variant's course, unless it is the zero value.
	Exercise Exercise
}

// Exercise is a position in which a learner applies a lesson. Its moves are full paths, separated by spaces.
type Exercise struct {
	FEN string
	// Answers are the legal moves that do what its task asks.
	Answers string
	// Traps are moves that the lesson's rule forbids, which the learner may try.
	// None may continue a legal move or stop short of one, or a board could not offer both.
	Traps string
}

// Rulebook returns the positions that teach the variant.
func (v Variant) Rulebook() []Chapter {
	chapters := slices.Clone(v.rules().Rulebook)
	for i := range chapters {
		chapters[i].Lessons = slices.Clone(chapters[i].Lessons)
	}
	return chapters
}
