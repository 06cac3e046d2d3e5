package roster

import "slices"

// A Field is what a column holds.
type Field string

// The fields. Several columns of names are joined in their order; of any other
// field, the first with a value counts.
const (
	Ignored     Field = "ignored"
	NameField   Field = "name"
	ClubField   Field = "club"
	RatingField Field = "rating"
	// SecondRatingField counts for those who have no other rating.
	SecondRatingField Field = "second_rating"
	AccountField      Field = "account"
	CardField         Field = "card"
	CategoryField     Field = "category"
	// BirthYearField holds years or whole dates.
	BirthYearField Field = "birth_year"
)

// Fields lists the fields.
func Fields() []Field {
	return []Field{NameField, ClubField, RatingField, SecondRatingField, AccountField, CardField, CategoryField, BirthYearField, Ignored}
}

// The fields of a roster of teams.
const (
	// TeamField may be filled on a team's first line alone. Without such a column, the club is the team.
	TeamField Field = "team"
	// BoardField orders a team's players: a number, or a word for a reserve.
	BoardField Field = "board"
	// CaptainField holds a mark, a role or the captain's name.
	CaptainField Field = "captain"
)

// TeamFields lists them.
func TeamFields() []Field { return []Field{TeamField, BoardField, CaptainField} }

// Fields lists those that a column can be given.
func (c Choices) Fields() []Field {
	if c.Teams {
		return append(TeamFields(), Fields()...)
	}
	return Fields()
}

// dispensable gives, for a row's problem, the field at fault if an entry can do without it.
var dispensable = map[Problem]Field{
	DuplicateCard: CardField, RoundedCard: CardField, LongCard: CardField,
	BadBirthYear: BirthYearField, LongCategory: CategoryField, UnknownCaptain: CaptainField,
}

// A DroppedColumn was ignored because of one row.
type DroppedColumn struct {
	// Column is its index.
	Column int
	Cause  Row
}

// dropColumn ignores the first dispensable field that is at fault, and reports whether there was one.
func (r *Roster) dropColumn(problemOf func(Row) Problem) bool {
	for _, row := range r.Rows() {
		field := dispensable[problemOf(row)]
		if at := slices.IndexFunc(r.Columns, func(c Column) bool { return c.Field == field }); at >= 0 {
			r.Columns[at].Field, r.Columns[at].Doubt = Ignored, ""
			r.Dropped = append(r.Dropped, DroppedColumn{at, row})
			return true
		}
	}
	return false
}
