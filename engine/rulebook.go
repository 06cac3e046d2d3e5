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
}

// Rulebook returns the positions that teach the variant.
func (v Variant) Rulebook() []Chapter {
	chapters := slices.Clone(v.rules().Rulebook)
	for i := range chapters {
		chapters[i].Lessons = slices.Clone(chapters[i].Lessons)
	}
	return chapters
}
