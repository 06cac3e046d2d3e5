package editions

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"
)

// reader does as a page's script does.
type reader struct{ text, tag string }

func (r *reader) fetch(t *testing.T, shelf *Shelf, text string) *httptest.ResponseRecorder {
	t.Helper()
	request, answer := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
	request.Header = http.Header{"A-Im": {"lines"}, "If-None-Match": {r.tag}}
	shelf.Send(echo.New().NewContext(request, answer), New([]byte(text)))
	switch r.tag = answer.Header().Get("ETag"); answer.Code {
	case http.StatusOK:
		r.text = answer.Body.String()
	case http.StatusIMUsed:
		var changes [][3]any
		if err := json.Unmarshal(answer.Body.Bytes(), &changes); err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(r.text, "\n")
		for _, change := range slices.Backward(changes) {
			var added []string
			for _, line := range change[2].([]any) {
				added = append(added, line.(string))
			}
			lines = slices.Replace(lines, int(change[0].(float64)), int(change[1].(float64)), added...)
		}
		r.text = strings.Join(lines, "\n")
	}
	if r.text != text {
		t.Fatalf("after status %d the reader has another text", answer.Code)
	}
	return answer
}

func TestReadersAtAnyEditionEndWithTheLatest(t *testing.T) {
	random, shelf, readers, statuses := rand.New(rand.NewPCG(1, 2)), NewShelf(), make([]reader, 30), map[int]int{}
	line := func() string { return fmt.Sprintf(`<li class="è">%s</li>`, strings.Repeat("x", random.IntN(40))) }
	var lines []string
	for range 300 {
		lines = append(lines, line())
	}
	for range 200 {
		for range []int{0, 1, 3, 80}[random.IntN(4)] {
			at := random.IntN(len(lines))
			lines = slices.Replace(lines, at, at+random.IntN(2), []string{line()}[:random.IntN(2)]...)
		}
		for range 5 {
			statuses[readers[random.IntN(len(readers))].fetch(t, shelf, strings.Join(lines, "\n")).Code]++
		}
	}
	if len(statuses) != 3 || statuses[http.StatusIMUsed] < 100 {
		t.Errorf("statuses %v", statuses)
	}
}

func TestChangesHoldNothingButTheNewLines(t *testing.T) {
	shelf, same := NewShelf(), strings.Repeat("the same\n", 100)
	var r reader
	r.fetch(t, shelf, same+"private\n"+same)
	if got := r.fetch(t, shelf, same+"<new>\n"+same).Body.String(); got != `[[100,101,["<new>"]]]`+"\n" {
		t.Errorf("changes %s", got)
	}
}

func TestAShelfIsBounded(t *testing.T) {
	shelf := NewShelf()
	var first, other reader
	page := strings.Repeat(strings.Repeat("x", 1023)+"\n", maxBytes/4/1024)
	first.fetch(t, shelf, page)
	for i := range 4 {
		other.fetch(t, shelf, fmt.Sprint(page, i))
	}
	if got := first.fetch(t, shelf, page+"end"); got.Code != http.StatusOK || shelf.bytes > maxBytes {
		t.Errorf("status %d from an edition that should be gone, with %d bytes kept", got.Code, shelf.bytes)
	}
}
