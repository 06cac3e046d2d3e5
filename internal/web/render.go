package web

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/damiera/damiera/templates"
)

var funcSets []func(*visit) template.FuncMap

// addFuncs is called from an init function with an area's template functions.
// The visit is filled in just before each rendering, so they must read it when
// they are called and not before.
func addFuncs(add func(v *visit) template.FuncMap) { funcSets = append(funcSets, add) }

// drawing is what the template functions share while one page is rendered.
type drawing struct {
	template     *template.Template
	content      template.HTML
	form         string
	once         string
	refusalShown bool
}

// press is a page's templates, with functions bound to a visit of its own.
// Binding costs a copy of every template, so presses are kept and reused.
type press struct {
	template *template.Template
	visit    *visit
}

// presses holds, for each page, one place for every rendering that can run at
// once. A place is nil until it is first needed.
var presses = sync.OnceValue(func() map[string]chan *press {
	files, _ := fs.Glob(templates.Files, "pages/*.html")
	pages := map[string]chan *press{}
	for _, file := range files {
		places := make(chan *press, min(runtime.GOMAXPROCS(0), 4))
		for range cap(places) {
			places <- nil
		}
		pages[strings.TrimSuffix(path.Base(file), ".html")] = places
	}
	return pages
})

var partials = sync.OnceValues(func() (*template.Template, error) {
	return withFuncs(template.New(""), &visit{}).ParseFS(templates.Files, "partials/*.html")
})

func withFuncs(t *template.Template, v *visit) *template.Template {
	for _, add := range funcSets {
		t.Funcs(add(v))
	}
	return t
}

func newPress(page string) (*press, error) {
	shared, err := partials()
	if err != nil {
		return nil, err
	}
	own, err := shared.Clone()
	if err != nil {
		return nil, err
	}
	p := &press{visit: &visit{}}
	if p.template, err = withFuncs(own, p.visit).ParseFS(templates.Files, "pages/"+page+".html"); err != nil {
		return nil, err
	}
	return p, nil
}

// render answers with templates/pages/PAGE.html inside the layout.
func (v *visit) render(page string, data any) error {
	body, err := v.renderPage(page, data)
	if err != nil {
		return fmt.Errorf("page %s: %w", page, err)
	}
	v.Response().Header().Set("Cache-Control", "no-store")
	_ = v.HTMLBlob(v.status(), body) // It fails only when the reader has gone.
	return nil
}

func (v *visit) renderPage(page string, data any) (body []byte, err error) {
	places, exists := presses()[page]
	if !exists {
		return nil, fs.ErrNotExist
	}
	p := <-places
	defer func() { places <- p }()
	if p == nil {
		if p, err = newPress(page); err != nil {
			return nil, err
		}
	}
	*p.visit = *v
	defer func() { *p.visit = visit{} }()
	p.visit.drawing.template = p.template

	// The content goes first, so the layout knows whether a field showed the refusal.
	if p.visit.drawing.content, err = p.visit.include("content", data); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	out.Grow(len(p.visit.drawing.content) + 4096)
	err = p.template.ExecuteTemplate(&out, "layout", data)
	return out.Bytes(), err
}

func (v *visit) include(name string, data any) (template.HTML, error) {
	var out strings.Builder
	err := v.drawing.template.ExecuteTemplate(&out, name, data)
	return template.HTML(out.String()), err
}

// slot renders every template named "slot:NAME:…", in order of name. It lets
// one area add to another's page.
func (v *visit) slot(name string, data any) (template.HTML, error) {
	var fillers []string
	for _, t := range v.drawing.template.Templates() {
		// html/template keeps its own variants of a template under names with a "$".
		if strings.HasPrefix(t.Name(), "slot:"+name+":") && !strings.Contains(t.Name(), "$") {
			fillers = append(fillers, t.Name())
		}
	}
	slices.Sort(fillers)
	var all template.HTML
	for _, filler := range fillers {
		markup, err := v.include(filler, data)
		if err != nil {
			return "", err
		}
		all += markup
	}
	return all, nil
}
