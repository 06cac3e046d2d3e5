package ui

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"html/template"
	"net/http"
	"strings"
	"sync"

	"github.com/damiera/damiera/internal/platform/compression"
	"github.com/damiera/damiera/internal/platform/crowd"
	"github.com/damiera/damiera/internal/platform/editions"
)

const (
	// ownHeader has the mark of a reader's own parts: in an answer the present one, and in a request the one that they hold.
	ownHeader = "Damiera-Own"
	// ownKeptHeader says that an answer is the strangers' page, into which the reader's script puts the own parts that it holds.
	ownKeptHeader = "Damiera-Own-Kept"

	ownStart, ownNameEnd, ownEnd = "<!--own:", "-->", "<!--/own-->"
)

// Common is the data of a page that is the same for most readers, but for the parts that its templates write with "own".
// It was made for a stranger, and many readers use it at once.
type Common interface {
	// OwnMark is what a reader's own parts depend on, besides who they are. It is false if they need a whole page of their own.
	OwnMark(v *Visit) (mark string, fits bool)
	// Own is the data for those parts.
	Own(v *Visit) (any, error)
}

// own renders a part that differs between readers. It takes one line, so that the lines of every reader's page are numbered alike.
func (v *Visit) own(name string, data any) (template.HTML, error) {
	// A form in it must not name the fields that follow.
	defer func(outer string) { v.rendering.form = outer }(v.rendering.form)
	markup, err := v.include(name, data)
	return template.HTML(ownStart + name + ownNameEnd + strings.ReplaceAll(string(markup), "\n", " ") + ownEnd), err
}

// commonPage is a stranger's page, from which others' are made.
type commonPage struct {
	Common
	name string
	cut  func() cutPage
}

// cutPage has the names of a page's own parts, and the text before, between and after them.
type cutPage struct {
	parts  []string
	around []compression.Piece
}

// offer lets others borrow the page that a stranger is about to get, unless it only invites them to what others may see whole.
func (v *Visit) offer(page string, data any, body []byte) {
	if common, is := data.(Common); is && !v.Invited && crowd.MayShare(v.Context) {
		crowd.Attach(v.Context, &commonPage{common, page, sync.OnceValue(func() cutPage { return cutAtOwnParts(body) })})
	}
}

func cutAtOwnParts(body []byte) (page cutPage) {
	for {
		before, rest, found := bytes.Cut(body, []byte(ownStart))
		if page.around = append(page.around, compression.NewPiece(before)); !found {
			return page
		}
		name, _, _ := bytes.Cut(rest, []byte(ownNameEnd))
		page.parts = append(page.parts, string(name))
		_, body, _ = bytes.Cut(rest, []byte(ownEnd))
	}
}

// withOwnParts answers a reader who is no stranger with the strangers' page and their own parts. What
// is hidden from strangers is never in that page, so whatever it cannot give is left to whole.
func (r Router) withOwnParts(whole Handler) Handler {
	asStranger := r.serve(whole)
	return func(v *Visit) error {
		taste, sender := Taste(v.Request())
		if sender != KnownBrowser || v.headOnly() {
			return whole(v)
		}
		answer := v.App.Readers.Borrow(v.Context, strangersHeader(v.Request()), taste, asStranger)
		if answer == nil || answer.Attached == nil {
			return whole(v)
		}
		page := answer.Attached.(*commonPage)
		mark, fits := page.OwnMark(v)
		if !fits {
			return whole(v)
		}
		sum := sha256.Sum256([]byte(mark + "\n" + v.Viewer.Username + "\n" + v.Request().URL.RequestURI() + "\n" + strings.Join(v.Request().Header["Cookie"], ";")))
		v.ownMark = hex.EncodeToString(sum[:12])
		answer.SetHeaders(v.Context)
		if v.Response().Header().Set(ownHeader, v.ownMark); v.Request().Header.Get(ownHeader) == v.ownMark {
			v.Response().Header().Set(ownKeptHeader, "1")
			v.App.Readers.Editions.Send(v.Context, answer.Edition)
			return nil
		}
		body, err := page.filledFor(v)
		if err != nil {
			return fmt.Errorf("own parts of page %s: %w", page.name, err)
		}
		if editions.TakesChanges(v.Request()) {
			v.Response().Header().Set("ETag", v.App.Readers.Editions.Keep(answer.Edition).Tag)
		}
		body.Send(v.Context, http.StatusOK)
		return nil
	}
}

// filledFor renders a reader's own parts. Each is compressed alone, and so beside no other's text.
func (page *commonPage) filledFor(v *Visit) (compression.Body, error) {
	data, err := page.Own(v)
	if err != nil {
		return compression.Body{}, err
	}
	cut := page.cut()
	pieces := []compression.Piece{cut.around[0]}
	err = v.withPage(page.name, func(bound *Visit) error {
		for i, name := range cut.parts {
			markup, err := bound.own(name, data)
			if err != nil {
				return err
			}
			pieces = append(pieces, compression.NewPiece([]byte(markup)), cut.around[i+1])
		}
		return nil
	})
	return compression.Join(pieces...), err
}
