// Package paging cuts lists into pages.
package paging

import (
	"encoding/base64"
	"strconv"

	"github.com/damiera/damiera/internal/platform/fault"
)

// The number of items on a page.
const (
	DefaultLimit = 50
	MaxLimit     = 200
)

const maxKeyLength = 200

// Request asks for one page. The zero value asks for the first.
type Request struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"200" doc:"Items on the page; 50 by default."`
	Cursor string `query:"cursor" maxLength:"400" doc:"The next of the page before."`
}

// List is one page.
type List[T any] struct {
	Items []T     `json:"items" nullable:"false"`
	Next  *string `json:"next" doc:"The cursor of the next page, or null on the last."`
}

// Window is a checked Request.
type Window struct {
	// After is the key of the last item of the page before, or "".
	After string
	Size  int
}

// Fetch is how many rows to read: one more tells whether a next page exists.
func (w Window) Fetch() int { return w.Size + 1 }

// Window checks the request.
func (r Request) Window() (Window, error) {
	if r.Limit == 0 {
		r.Limit = DefaultLimit
	}
	if err := fault.CheckRange("limit", r.Limit, 1, MaxLimit); err != nil {
		return Window{}, err
	}
	key, err := base64.RawURLEncoding.DecodeString(r.Cursor)
	if err != nil || fault.CheckLine("cursor", string(key), 0, maxKeyLength) != nil {
		return Window{}, fault.Invalid("cursor", "bad_cursor")
	}
	return Window{After: string(key), Size: r.Limit}, nil
}

// Offset reads the window's key as a count of items to skip.
func (w Window) Offset() (int, error) {
	if w.After == "" {
		return 0, nil
	}
	offset, err := strconv.ParseUint(w.After, 10, 30)
	if err != nil {
		return 0, fault.Invalid("cursor", "bad_cursor")
	}
	return int(offset), nil
}

// Cut makes a page of up to w.Fetch() items that follow w.After in key order.
func Cut[T any](w Window, items []T, key func(T) string) List[T] {
	if len(items) <= w.Size {
		return Whole(items)
	}
	next := base64.RawURLEncoding.EncodeToString([]byte(key(items[w.Size-1])))
	return List[T]{Items: items[:w.Size], Next: &next}
}

// CutAt makes a page of the items that follow an offset.
func CutAt[T any](w Window, offset int, items []T) List[T] {
	return Cut(w, items, func(T) string { return strconv.Itoa(offset + w.Size) })
}

// Slice makes a page of a list that is all in memory.
func Slice[T any](r Request, all []T) (List[T], error) {
	return ByOffset(r, func(offset, _ int) ([]T, error) { return all[min(offset, len(all)):], nil })
}

// Whole makes the only page of a short list.
func Whole[T any](items []T) List[T] {
	if items == nil {
		items = []T{}
	}
	return List[T]{Items: items}
}

// ByKey makes a page of a list that find reads in key order.
func ByKey[T any](r Request, key func(T) string, find func(Window) ([]T, error)) (List[T], error) {
	w, err := r.Window()
	if err != nil {
		return List[T]{}, err
	}
	items, err := find(w)
	return Cut(w, items, key), err
}

// ByOffset makes a page of a list that find reads by position.
func ByOffset[T any](r Request, find func(offset, limit int) ([]T, error)) (List[T], error) {
	w, err := r.Window()
	if err != nil {
		return List[T]{}, err
	}
	offset, err := w.Offset()
	if err != nil {
		return List[T]{}, err
	}
	items, err := find(offset, w.Fetch())
	return CutAt(w, offset, items), err
}
