package browsertest

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// evaluate runs an expression, awaits it and decodes its value into result.
func (p *Page) evaluate(expression string, result any) error {
	var answer struct {
		Result struct {
			Value any `json:"value"`
		} `json:"result"`
		Thrown *struct {
			Exception struct {
				Description string `json:"description"`
			} `json:"exception"`
		} `json:"exceptionDetails"`
	}
	arguments := params{"expression": expression, "returnByValue": true, "awaitPromise": true}
	if err := p.try(command("Runtime.evaluate", arguments, &answer)); err != nil {
		return err
	}
	if answer.Thrown != nil {
		return errors.New(answer.Thrown.Exception.Description)
	}
	if result == nil {
		return nil
	}
	encoded, err := json.Marshal(answer.Result.Value)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, result)
}

// Eval runs JavaScript in the page and decodes its value into result, which may be nil.
func (p *Page) Eval(expression string, result any) {
	p.t.Helper()
	if err := p.evaluate(expression, result); err != nil {
		p.t.Fatalf("%.200s: %v", expression, err)
	}
}

// WaitUntil waits, across navigations, for a loaded page on which an expression is truthy.
func (p *Page) WaitUntil(expression string) {
	p.t.Helper()
	var err error
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		var holds bool
		if err = p.evaluate("document.readyState === 'complete' && !!("+expression+")", &holds); holds {
			return
		}
	}
	p.t.Fatalf("never true: %s (last error: %v)", expression, err)
}

// visible is an expression for the visible elements that match a selector.
func visible(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility())", selector)
}

// Wait waits for a visible element.
func (p *Page) Wait(selector string) {
	p.t.Helper()
	p.WaitUntil(visible(selector) + ".length")
}

// WaitGone waits until no such element is visible.
func (p *Page) WaitGone(selector string) {
	p.t.Helper()
	p.WaitUntil(visible(selector) + ".length === 0")
}

// WaitText waits for a visible element whose text includes want.
func (p *Page) WaitText(selector, want string) {
	p.t.Helper()
	p.WaitUntil(fmt.Sprintf(`%s.some(e => e.textContent.replace(/\s+/g, ' ').includes(%q))`, visible(selector), want))
}

// WaitPath waits for a page whose path begins with prefix, and returns the path.
func (p *Page) WaitPath(prefix string) string {
	p.t.Helper()
	p.WaitUntil(fmt.Sprintf("location.pathname.startsWith(%q)", prefix))
	return p.Path()
}

// Path is the path of the page that is open.
func (p *Page) Path() (path string) {
	p.t.Helper()
	p.Eval("location.pathname", &path)
	return path
}

// Text waits for a visible element and returns its text.
func (p *Page) Text(selector string) (text string) {
	p.t.Helper()
	p.Wait(selector)
	p.Eval(visible(selector)+`[0].innerText.replace(/\s+/g, ' ').trim()`, &text)
	return text
}

// Attribute waits for a visible element and returns one of its attributes.
func (p *Page) Attribute(selector, name string) (value string) {
	p.t.Helper()
	p.Wait(selector)
	p.Eval(fmt.Sprintf("%s[0].getAttribute(%q)", visible(selector), name), &value)
	return value
}

// Count is the number of visible elements that match, now.
func (p *Page) Count(selector string) (count int) {
	p.t.Helper()
	p.Eval(visible(selector)+".length", &count)
	return count
}
