package paging

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/platform/fault"
)

func names(count int) (all []string) {
	for i := range count {
		all = append(all, fmt.Sprintf("Nicolò?>%03d", i))
	}
	return all
}

func itself(name string) string { return name }

func cursor(key string) string { return base64.RawURLEncoding.EncodeToString([]byte(key)) }

// pagers are the ways of paging a sorted list. Like storage, they read no more than they are asked for.
var pagers = map[string]func(Request, []string) (List[string], error){
	"Slice": Slice[string],
	"ByOffset": func(r Request, all []string) (List[string], error) {
		return ByOffset(r, func(offset, limit int) ([]string, error) { return all[offset:min(offset+limit, len(all))], nil })
	},
	"ByKey": func(r Request, all []string) (List[string], error) {
		return ByKey(r, itself, func(w Window) ([]string, error) {
			later := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return name <= w.After })
			return later[:min(w.Fetch(), len(later))], nil
		})
	},
}

func TestCursorsLeadThroughEveryItemOnceAndToNoEmptyPage(t *testing.T) {
	for name, pager := range pagers {
		for limit, size := range map[int]int{0: 50, 1: 1, 3: 3, 200: 200} {
			for _, count := range []int{0, size - 1, size, size + 1, 3 * size} {
				all, request := names(count), Request{Limit: limit}
				for from := 0; from == 0 || from < count; from += size {
					page, err := pager(request, all)
					last := from+size >= count
					if err != nil || page.Items == nil || !slices.Equal(page.Items, all[from:min(from+size, count)]) || (page.Next == nil) != last {
						t.Fatalf("%s of %d by %d, from %d: %+v, %v", name, count, limit, from, page, err)
					}
					if !last {
						request.Cursor = *page.Next
					}
				}
			}
		}
	}
}

func TestABadRequestNamesItsField(t *testing.T) {
	for name, pager := range pagers {
		for request, want := range map[Request]string{
			{Limit: -1}:                                "limit out_of_range",
			{Limit: 201}:                               "limit out_of_range",
			{Cursor: "not base64"}:                     "cursor bad_cursor",
			{Cursor: cursor("a\x00")}:                  "cursor bad_cursor",
			{Cursor: cursor("\xff")}:                   "cursor bad_cursor",
			{Cursor: cursor(strings.Repeat("1", 201))}: "cursor bad_cursor",
		} {
			_, err := pager(request, nil)
			if refusal := fault.From(err); refusal.Field+" "+refusal.Code != want {
				t.Errorf("%s of %+v: %v", name, request, err)
			}
		}
	}
}

func TestAnOffsetIsACountThatCannotOverflow(t *testing.T) {
	for _, key := range []string{"-1", "1.5", "abc", "1073741824"} {
		if _, err := Slice(Request{Cursor: cursor(key)}, names(3)); !fault.Is(err, "bad_cursor") {
			t.Errorf("offset %s: %v", key, err)
		}
	}
	if page, err := Slice(Request{Cursor: cursor("1073741823")}, names(3)); err != nil || len(page.Items) != 0 || page.Next != nil {
		t.Errorf("beyond the end: %+v, %v", page, err)
	}
}

func TestAFailedReadIsNoEmptyList(t *testing.T) {
	broken := errors.New("disk fault")
	_, byKey := ByKey(Request{}, itself, func(Window) ([]string, error) { return nil, broken })
	_, byOffset := ByOffset(Request{}, func(int, int) ([]string, error) { return nil, broken })
	if !errors.Is(byKey, broken) || !errors.Is(byOffset, broken) {
		t.Errorf("by key %v, by offset %v", byKey, byOffset)
	}
}
