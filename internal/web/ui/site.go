// Package ui is what the pages of every area share: the visit, forms and their
// guards, rendering, fields, cookies, times and static files.
package ui

import (
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"runtime"
	"strings"
	"sync"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/templates"
)

// Area is a part of the site.
type Area struct {
	Routes func(Router)
	// Funcs can be called by every template. One whose first parameter is a
	// *Visit is given the visit being answered, and the template passes the rest.
	Funcs template.FuncMap
}

// Site is some areas and the templates that they render.
type Site struct {
	areas    []Area
	partials func() (*template.Template, error)
	// pages holds, for each page, one place for every rendering that can run at
	// once. A place is nil until it is first needed.
	pages map[string]chan *boundPage
}

// NewSite parses no template until a page is asked for.
func NewSite(areas ...Area) *Site {
	s := &Site{areas: areas, pages: map[string]chan *boundPage{}}
	s.partials = sync.OnceValues(func() (*template.Template, error) {
		return s.withFuncs(template.New(""), &Visit{}).ParseFS(templates.Files, "partials/*.html")
	})
	files, _ := fs.Glob(templates.Files, "pages/*.html")
	for _, file := range files {
		places := make(chan *boundPage, min(runtime.GOMAXPROCS(0), 4))
		for range cap(places) {
			places <- nil
		}
		s.pages[strings.TrimSuffix(path.Base(file), ".html")] = places
	}
	return s
}

// Mount adds every page to e.
func (s *Site) Mount(e *echo.Echo, a *app.App) {
	r := Router{echo: e, app: a, site: s}
	sharedRoutes(r)
	for _, area := range s.areas {
		area.Routes(r)
	}
}

// WriteError answers a request with the page of an error.
func (s *Site) WriteError(c echo.Context, a *app.App, err error) error {
	return Router{app: a, site: s}.serve(func(*Visit) error { return err })(c)
}

// Check finds a template function that is defined twice, or a page that cannot be parsed.
func (s *Site) Check() error {
	funcs := sharedFuncs(&Visit{})
	for _, area := range s.areas {
		for name, function := range area.Funcs {
			if funcs[name] != nil {
				return fmt.Errorf("function %s is defined twice", name)
			}
			funcs[name] = function
		}
	}
	for page := range s.pages {
		if _, err := s.bindPage(page); err != nil {
			return err
		}
	}
	return nil
}
