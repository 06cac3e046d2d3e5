package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

// A theme changes only colours, so the second pass needs only the rules that look at them.
var axePasses = []struct{ theme, rules string }{
	{"dark", "runOnly: ['color-contrast', 'link-in-text-block']"},
	{"light", ""},
}

const runAxe = `axe.run({resultTypes: ['violations'], %s}).then(({violations}) => violations
	.filter(({impact}) => impact === 'serious' || impact === 'critical')
	.flatMap(({id, nodes}) => nodes.slice(0, 3).map(node => id + ': ' + node.html + '\n' + node.failureSummary)))`

// Audit checks the open page with axe-core in both themes, and fails on any
// serious or critical violation. It also fails if the page scrolls sideways.
// Without axe-core (run npm ci) it skips the rest of the test.
func (p *Page) Audit() {
	p.t.Helper()
	p.WaitUntil("true")
	var overflow int
	p.Eval("document.documentElement.scrollWidth - document.documentElement.clientWidth", &overflow)
	if overflow > 0 {
		p.t.Errorf("%s is %d px wider than the window", p.Path(), overflow)
	}
	p.Eval(axeSource(p.t)+";0", nil)
	for _, pass := range axePasses {
		var violations []string
		p.Theme(pass.theme).Eval(fmt.Sprintf(runAxe, pass.rules), &violations)
		for _, violation := range violations {
			p.t.Errorf("%s, %s theme: %s", p.Path(), pass.theme, violation)
		}
	}
}

func axeSource(t testing.TB) string {
	t.Helper()
	folder, _ := os.Getwd()
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if source, err := os.ReadFile(filepath.Join(folder, "node_modules", "axe-core", "axe.min.js")); err == nil {
			return string(source)
		}
	}
	missing(t, "axe-core is not installed: run npm ci")
	return ""
}

// Screenshot saves the whole page as NAME.png if DAMIERA_SCREENSHOTS names a folder.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	folder := os.Getenv("DAMIERA_SCREENSHOTS")
	if folder == "" {
		return
	}
	const lossless = 100
	picture, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(lossless))
	if err == nil {
		err = os.MkdirAll(folder, 0o755)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o644)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}
