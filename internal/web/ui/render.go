package ui

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/platform/compression"
	"github.com/damiera/damiera/internal/platform/crowd"
	"github.com/damiera/damiera/internal/platform/editions"
	"github.com/damiera/damiera/templates"
)

// renderState is what the template functions share while one page is rendered.
type renderState struct {
	page    *boundPage
	content template.HTML
	// form names the form being written.
	form         string
	once, token  string
	refusalShown bool
}

// boundPage is a page's templates, with functions bound to a visit of its own
// that is filled in before each rendering. Binding costs a copy of every
// template, so these are kept and reused.
type boundPage struct {
	template *template.Template
	visit    *Visit
	// fillers has the names of the templates that fill each slot, in order.
	fillers map[string][]string
}

func (s *Site) bindPage(page string) (*boundPage, error) {
	shared, err := s.partials()
	if err != nil {
		return nil, err
	}
	own, err := shared.Clone()
	if err != nil {
		return nil, err
	}
	p := &boundPage{visit: &Visit{}, fillers: map[string][]string{}}
	if p.template, err = s.withFuncs(own, p.visit).ParseFS(templates.Files, "pages/"+page+".html"); err != nil {
		return nil, err
	}
	for _, t := range p.template.Templates() {
		if rest, fills := strings.CutPrefix(t.Name(), "slot:"); fills {
			slot, _, _ := strings.Cut(rest, ":")
			p.fillers[slot] = append(p.fillers[slot], t.Name())
			slices.Sort(p.fillers[slot])
		}
	}
	return p, nil
}

func (s *Site) withFuncs(t *template.Template, v *Visit) *template.Template {
	funcs := sharedFuncs(v)
	for _, area := range s.areas {
		for name, function := range area.Funcs {
			funcs[name] = withVisit(function, v)
		}
	}
	return t.Funcs(funcs)
}

// withVisit fills in a function's first parameter, if that is a visit.
func withVisit(function any, v *Visit) any {
	f, visit := reflect.ValueOf(function), reflect.ValueOf(v)
	in, variadic := slices.Collect(f.Type().Ins()), f.Type().IsVariadic()
	if len(in) == 0 || in[0] != visit.Type() {
		return function
	}
	call := f.Call
	if variadic {
		call = f.CallSlice
	}
	rest := reflect.FuncOf(in[1:], slices.Collect(f.Type().Outs()), variadic)
	return reflect.MakeFunc(rest, func(args []reflect.Value) []reflect.Value {
		return call(append([]reflect.Value{visit}, args...))
	}).Interface()
}

// Render answers with templates/pages/PAGE.html inside the layout.
func (v *Visit) Render(page string, data any) error {
	body, err := v.renderPage(page, data)
	if err != nil {
		return fmt.Errorf("page %s: %w", page, err)
	}
	v.Response().Header().Set("Cache-Control", "no-store")
	v.offer(page, data, body)
	// The crowd sends what it shares, and no text that holds a secret is kept.
	if v.redraws() && v.Refusal == nil && !crowd.Records(v.Context) && !compression.Forgone(v.Context) {
		v.Response().Header().Set("Content-Type", echo.MIMETextHTMLCharsetUTF8)
		v.App.Readers.Editions.Send(v.Context, editions.New(body))
		return nil
	}
	_ = v.HTMLBlob(v.status(), body) // It fails only when the reader has gone.
	return nil
}

// redraws reports whether a page that is open asks for its next edition.
func (v *Visit) redraws() bool { return !v.Posted() && editions.TakesChanges(v.Request()) }

func (v *Visit) renderPage(page string, data any) ([]byte, error) {
	var out bytes.Buffer
	err := v.withPage(page, func(bound *Visit) (err error) {
		// The content goes first, so the layout knows whether a field showed the refusal.
		if bound.rendering.content, err = bound.include("content", data); err != nil {
			return err
		}
		out.Grow(len(bound.rendering.content) + 8192)
		return bound.rendering.page.template.ExecuteTemplate(&out, v.layout(), data)
	})
	return out.Bytes(), err
}

// withPage calls render with a copy of the visit, to which the functions of a page's templates are bound.
func (v *Visit) withPage(page string, render func(bound *Visit) error) (err error) {
	places, exists := v.site.pages[page]
	if !exists {
		return fs.ErrNotExist
	}
	p := <-places
	defer func() { places <- p }()
	if p == nil {
		if p, err = v.site.bindPage(page); err != nil {
			return err
		}
	}
	*p.visit = *v
	defer func() { *p.visit = Visit{} }()
	p.visit.rendering.page = p
	return render(p.visit)
}

func (v *Visit) include(name string, data any) (template.HTML, error) {
	var out strings.Builder
	err := v.rendering.page.template.ExecuteTemplate(&out, name, data)
	return template.HTML(out.String()), err
}

// slot renders every template named "slot:NAME:…", in order of name. It lets
// one area add to another's page.
func (v *Visit) slot(name string, data any) (template.HTML, error) {
	var all template.HTML
	for _, filler := range v.rendering.page.fillers[name] {
		markup, err := v.include(filler, data)
		if err != nil {
			return "", err
		}
		all += markup
	}
	return all, nil
}
