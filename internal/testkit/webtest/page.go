package webtest

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// Page is an answer, after any redirects. Its checks end the test when they fail.
type Page struct {
	Status int
	// Path includes the query.
	Path   string
	Header http.Header
	// Cookies are those set on the way, by redirects too.
	Cookies []*http.Cookie
	HTML    string
	// Text is what the main part of the page says, with single spaces.
	Text string

	visitor *Visitor
	root    *html.Node
}

// untranslated matches what a template leaves when a key or a value is missing.
var untranslated = regexp.MustCompile(`<no value>|<nil>|%!\w|0x[0-9a-f]{8}|\b(error|notice|game|match|terms|profile)\.[a-z_]{3,}`)

func newPage(v *Visitor, response *http.Response, markup string) *Page {
	v.t.Helper()
	p := &Page{
		Status: response.StatusCode, Path: response.Request.URL.RequestURI(), Header: response.Header,
		HTML: markup, visitor: v,
	}
	for step := response; step != nil; step = step.Request.Response {
		p.Cookies = append(p.Cookies, step.Cookies()...)
	}
	var err error
	if p.root, err = html.Parse(strings.NewReader(markup)); err != nil {
		v.t.Fatal(err)
	}
	for node := range p.root.Descendants() {
		if node.Type == html.ElementNode && node.Data == "main" {
			p.Text = textOf(node)
		}
	}
	if found := untranslated.FindString(p.Text); found != "" {
		v.t.Errorf("%s shows %q", p.Path, found)
	}
	return p
}

func textOf(parent *html.Node) string {
	var words []string
	for node := range parent.Descendants() {
		if node.Type == html.TextNode && node.Parent.Data != "script" && node.Parent.Data != "text" {
			words = append(words, strings.Fields(node.Data)...)
		}
	}
	return strings.Join(words, " ")
}

func attribute(node *html.Node, name string) (value string, present bool) {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

// Want checks the status, and that the page says each of the texts.
func (p *Page) Want(status int, texts ...string) *Page {
	p.visitor.t.Helper()
	if p.Status != status {
		p.visitor.t.Fatalf("%s: status %d, want %d: %.600s", p.Path, p.Status, status, cmp.Or(p.Text, p.HTML))
	}
	for _, text := range texts {
		if !strings.Contains(p.Text, text) {
			p.visitor.t.Fatalf("%s does not say %q: %s", p.Path, text, p.Text)
		}
	}
	return p
}

// Says is Want(200).
func (p *Page) Says(texts ...string) *Page {
	p.visitor.t.Helper()
	return p.Want(http.StatusOK, texts...)
}

// Lacks checks that the page does not say a text.
func (p *Page) Lacks(text string) *Page {
	p.visitor.t.Helper()
	if strings.Contains(p.Text, text) {
		p.visitor.t.Fatalf("%s says %q: %s", p.Path, text, p.Text)
	}
	return p
}

// Form returns the action and the present values of the first form whose action ends in suffix.
func (p *Page) Form(suffix string) (action string, values url.Values) {
	p.visitor.t.Helper()
	for node := range p.root.Descendants() {
		if action, _ = attribute(node, "action"); node.Data == "form" && strings.HasSuffix(action, suffix) {
			return action, valuesOf(node)
		}
	}
	p.visitor.t.Fatalf("%s has no form for %s: %s", p.Path, suffix, p.Text)
	return "", nil
}

func valuesOf(form *html.Node) url.Values {
	values := url.Values{}
	for node := range form.Descendants() {
		name, _ := attribute(node, "name")
		value, _ := attribute(node, "value")
		kind, _ := attribute(node, "type")
		_, checked := attribute(node, "checked")
		_, selected := attribute(node, "selected")
		switch {
		case node.Type != html.ElementNode:
		case node.Data == "input" && (checked || kind != "checkbox" && kind != "radio"):
			values.Add(name, value)
		case node.Data == "textarea" && node.FirstChild != nil:
			values.Add(name, node.FirstChild.Data)
		case node.Data == "option":
			if name, _ = attribute(node.Parent, "name"); selected || !values.Has(name) {
				values.Set(name, value)
			}
		}
	}
	return values
}

// Submit posts the form whose action ends in suffix, after filling in name, value pairs.
func (p *Page) Submit(suffix string, pairs ...string) *Page {
	p.visitor.t.Helper()
	action, values := p.Form(suffix)
	for i := 0; i < len(pairs); i += 2 {
		values.Del(pairs[i])
	}
	for i := 0; i < len(pairs); i += 2 {
		values.Add(pairs[i], pairs[i+1])
	}
	return p.visitor.send(http.MethodPost, action, values.Encode(), p.Path)
}
