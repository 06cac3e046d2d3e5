package course_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/play/course"
)

var english = i18n.Match("en")

// choice is a move on offer, with the verdict on it.
type choice struct {
	play.Effect
	position engine.Position
	path     []engine.Square
	right    bool
	// broken is empty for a legal move.
	broken string
}

func judged(t *testing.T, lesson course.Lesson) (choices []choice) {
	for _, effect := range lesson.Choices {
		verdict, err := lesson.Judge(effect.Move, english)
		if err != nil {
			t.Fatal(err)
		}
		c := choice{Effect: effect, position: lesson.Position(), right: verdict.Right}
		if verdict.Broken != nil {
			c.broken = *verdict.Broken
		}
		for text := range strings.SplitSeq(strings.ReplaceAll(effect.Move, "-", "x"), "x") {
			number, _ := strconv.Atoi(text)
			c.path = append(c.path, engine.Square(number))
		}
		choices = append(choices, c)
	}
	return choices
}

func (c choice) row(step int) int {
	row, _ := c.position.Variant().Coordinates(c.path[step])
	return row
}

func (c choice) byKing() bool { return c.position.At(c.path[0]).IsKing() }

// rank is how a capture stands on each Italian priority, worked out here and not by the engine.
func (c choice) rank() (rank [4]int) {
	rank[0] = len(c.Captured)
	if c.byKing() {
		rank[1] = 1
	}
	for i, square := range c.Captured {
		if c.position.At(engine.Square(square)).IsKing() {
			rank[2]++
			rank[3] += 1 << (12 - i)
		}
	}
	return rank
}

func (c choice) isRecaptured() bool {
	move, _ := c.position.ParseMove(c.Move)
	return c.position.Play(move).LegalMoves()[0].IsCapture()
}

// decides checks that the answer wins on one priority alone: it is level on those before, and no better on those after.
func decides(priority int, rule string) func(right, wrong choice) bool {
	return func(right, wrong choice) bool {
		r, w := right.rank(), wrong.rank()
		return wrong.broken == rule && slices.Equal(r[:priority], w[:priority]) && r[priority] > w[priority] &&
			slices.Compare(r[priority+1:], w[priority+1:]) <= 0
	}
}

// turnsOn says, for each lesson, what must set each right move apart from each wrong one.
var turnsOn = map[string]func(right, wrong choice) bool{
	"man": func(r, w choice) bool {
		return r.Crowned && !w.Crowned && (w.row(1) > w.row(0)) == slices.Contains([]string{"man_backwards", "man_steps_forwards"}, w.broken)
	},
	"king": func(r, w choice) bool {
		return r.byKing() && r.row(1) == r.row(0)+1 && (w.row(1) < w.row(0) || w.broken == "too_far")
	},
	"flying_king": func(r, w choice) bool { return r.byKing() && r.row(0) > 1 && r.row(1) == 0 && w.row(1) != 0 },
	"capture":     func(r, w choice) bool { return len(r.Captured) == 1 && w.broken == "capture_compulsory" },
	"capture_backwards": func(r, w choice) bool {
		return !r.byKing() && r.row(1) > r.row(0) && w.broken == "capture_compulsory"
	},
	"multiple": func(r, w choice) bool { return len(r.Captured) == 3 && w.broken == "capture_unfinished" },
	"crowning": func(r, w choice) bool {
		return len(r.Captured) == 2 && (w.broken == "crowning_ends_move" || w.Crowned && w.couldJumpOnAsKing())
	},
	"man_spares_king": func(r, w choice) bool { return w.broken == "man_takes_king" && len(w.Captured) > len(r.Captured) },
	"man_takes_king":  func(r, w choice) bool { return !r.byKing() && r.rank()[2] == 1 && w.broken == "capture_compulsory" },
	"free_choice": func(r, w choice) bool {
		return w.broken == "" && len(w.Captured) > len(r.Captured) && w.isRecaptured() && !r.isRecaptured()
	},
	"most_pieces": decides(0, "most_pieces"),
	"with_king":   decides(1, "capture_with_king"),
	"most_kings":  decides(2, "most_kings"),
	"kings_first": decides(3, "kings_first"),
	"flying_capture": func(r, w choice) bool {
		return r.row(0)-r.row(1) > 2 && len(r.Captured) == 2 && w.broken != "" && slices.Equal(w.Captured, r.Captured[:1])
	},
	"majority": func(r, w choice) bool { return decides(0, "most_pieces")(r, w) && w.byKing() && w.rank()[2] > 0 },
	"passing_far_row": func(r, w choice) bool {
		return r.Crowned && w.broken == "" && w.row(1) == 0 && !w.Crowned
	},
	"taken_pieces_block": func(r, w choice) bool { return w.broken == "jumped_twice" && len(w.Captured) == len(r.Captured) },
}

func (c choice) couldJumpOnAsKing() bool {
	move, _ := c.position.ParseMove(c.Move)
	again, err := engine.ParseFEN(c.position.Variant(), "W"+c.position.Play(move).FEN()[1:])
	return err == nil && slices.ContainsFunc(again.LegalMoves(), func(m engine.Move) bool { return m.From() == move.To() && m.IsCapture() })
}

func TestEveryExerciseTurnsOnTheRuleThatItTeaches(t *testing.T) {
	for _, variant := range engine.Variants() {
		lessons, err := course.Lessons(variant.String(), english)
		if err != nil {
			t.Fatal(err)
		}
		for _, chapter := range variant.Rulebook() {
			for _, rule := range chapter.Lessons {
				t.Run(variant.String()+"/"+rule.Key, func(t *testing.T) {
					index, err := course.Find(lessons, rule.Key)
					if err != nil || turnsOn[rule.Key] == nil {
						t.Fatalf("no exercise, or no check of it: %v", err)
					}
					checkExercise(t, lessons[index], strings.Fields(rule.Exercise.Answers))
				})
			}
		}
	}
}

func checkExercise(t *testing.T, lesson course.Lesson, answers []string) {
	choices := judged(t, lesson)
	for i, c := range choices {
		for _, other := range choices[i+1:] {
			if shared := min(len(c.path), len(other.path)); slices.Equal(c.path[:shared], other.path[:shared]) {
				t.Errorf("a board cannot offer both %s and %s", c.Move, other.Move)
			}
		}
	}
	if len(choices) == 1 {
		// The mistake is to stop halfway, which can only be typed.
		move := choices[0].Move
		lesson.Choices = append(lesson.Choices, play.Effect{Move: move[:strings.LastIndexByte(move, 'x')]})
		choices = judged(t, lesson)
	}
	right := slices.DeleteFunc(slices.Clone(choices), func(c choice) bool { return !c.right })
	wrong := slices.DeleteFunc(choices, func(c choice) bool { return c.right })
	if len(right) == 0 || len(right) != len(answers) || len(wrong) == 0 {
		t.Fatalf("%d of the answers %v are right, and %d moves are wrong", len(right), answers, len(wrong))
	}
	for _, r := range right {
		for _, w := range wrong {
			if !turnsOn[lesson.Key](r, w) {
				t.Errorf("the rule does not set %s apart from %s, which breaks %q", r.Move, w.Move, w.broken)
			}
		}
	}
}

func TestEveryLessonHasItsWordsInEachLanguage(t *testing.T) {
	for _, lang := range []i18n.Language{english, i18n.Match("it")} {
		for _, variant := range engine.VariantNames() {
			lessons, _ := course.Lessons(variant, lang)
			for _, lesson := range lessons {
				if !lang.Has("course."+lesson.Key+".rule") || !lang.Has("course."+lesson.Key+".task") {
					t.Errorf("%s lacks a text in %s", lesson.Key, lang.Tag())
				}
			}
		}
	}
}
