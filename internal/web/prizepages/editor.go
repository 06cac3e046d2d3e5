package prizepages

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/damiera/damiera/internal/events/prizes"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/textenc"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/tournament/prize"
)

const (
	// editorBytes has room for the longest list, in letters that each take twelve bytes to send.
	editorBytes = 256 << 10
	blankRows   = 5
)

type editorPage struct {
	eventpages.EventPage
	prizes.Awarding
	Rows []editorRow
	// BoardOptions are those of a team event.
	BoardOptions []ui.Option
}

type editorRow struct {
	prizes.Prize
	// Unclaimable says that no entrant has its category, which may be a slip.
	Unclaimable bool
}

// Field names an input of the row at an index.
func (editorPage) Field(index int, part string) string { return prizes.Field(index, part) }

var showEditor = ui.SignedIn(eventpages.InEvent("prizes", func(v *ui.Visit, e eventpages.EventPage) error {
	if !e.Viewer.Organiser {
		return fault.Forbidden("not_organiser")
	}
	awards, err := v.App.Events.Prizes.AwardsIn(v.Ctx, e.Snapshot)
	if err != nil {
		return err
	}
	entered := map[string]bool{"": true}
	for _, entry := range e.Snapshot.EntriesIn(storage.EntryEntered, storage.EntryDrawn, storage.EntryMember) {
		entered[words.Key(entry.Category)] = true
	}
	page := editorPage{EventPage: e, Awarding: awards.Awarding}
	for board := 1; board <= e.Plan.Boards; board++ {
		if board == 1 {
			page.BoardOptions = ui.Options("", v.T("prizes.for_teams"))
		}
		page.BoardOptions = append(page.BoardOptions, ui.Option{Value: strconv.Itoa(board), Label: v.T("print.on_board", "Number", board)})
	}
	for _, award := range awards.Items {
		page.Rows = append(page.Rows, editorRow{award.Prize, e.Entrants > 0 && !entered[words.Key(award.Category)]})
	}
	// A refused form comes back with all the rows that it had.
	for len(page.Rows) < prizes.MaxPrizes &&
		(len(page.Rows) < len(awards.Items)+blankRows || v.Form.Values.Has(prizes.Field(len(page.Rows), "name"))) {
		page.Rows = append(page.Rows, editorRow{})
	}
	return v.Render("desk_prizes", page)
}))

func savePrizes(v *ui.Visit) error {
	terms := prizes.PrizeTerms{Rule: prize.Rule(v.Form.Text("rule")), ListID: v.Form.Text("list_id")}
	// Blank rows are dropped, so a refusal's field must be traced back to its row.
	inForm := map[string]string{}
	for row := range prizes.MaxPrizes {
		text := func(part string) string {
			inForm[prizes.Field(len(terms.Prizes), part)] = prizes.Field(row, part)
			return v.Form.Text(prizes.Field(row, part))
		}
		if name, amount, category := text("name"), text("amount"), text("category"); name+amount+category != "" {
			board, _ := strconv.Atoi(text("board")) // The choice of the teams is empty.
			terms.Prizes = append(terms.Prizes, prizes.Prize{Name: name, Amount: readAmount(amount), Category: category, Board: board})
		}
	}
	if err := v.App.Events.Prizes.Set(v.Ctx, v.Viewer, v.Param("id"), terms); err != nil {
		if refusal := fault.From(err); inForm[refusal.Field] != "" {
			refusal.Field = inForm[refusal.Field]
		}
		return v.Refuse(err, showEditor)
	}
	return v.Done(eventpages.EventPath(v.Param("id"))+"/desk/prizes", "prizes.saved")
}

// plainAmount has at most two decimals, so that a thousand written as 1.000 is never taken for 1.
var plainAmount = regexp.MustCompile(`^\d{1,9}([.,]\d{1,2})?$`)

// readAmount gives what it cannot read as a negative amount, which the service refuses.
func readAmount(text string) float64 {
	if text = strings.Trim(text, "€ \u00a0"); text == "" {
		return 0
	}
	amount, err := textenc.ParseDecimal(text)
	if err != nil || !plainAmount.MatchString(text) {
		return -1
	}
	return amount
}
