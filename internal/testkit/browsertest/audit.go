package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

// A theme changes only colours, so the second pass needs only the rules that look at them.
// A violation has the impact of its rule, so the lesser rules could find nothing that counts.
var axePasses = []struct{ theme, rules string }{
	{"dark", "runOnly: ['color-contrast', 'link-in-text-block']"},
	{"light", `rules: Object.fromEntries(axe._audit.rules
		.filter(({impact}) => impact === 'minor' || impact === 'moderate').map(({id}) => [id, {enabled: false}]))`},
}

const runAxe = `axe.run({resultTypes: ['violations'], %s}).then(({violations}) => violations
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
	for _, violation := range p.violations() {
		p.t.Errorf("%s, %s", p.Path(), violation)
	}
}

func (p *Page) violations() (all []string) {
	p.t.Helper()
	p.Eval(axeSource(p.t)+";0", nil)
	for _, pass := range axePasses {
		var found []string
		p.Theme(pass.theme).Eval(fmt.Sprintf(runAxe, pass.rules), &found)
		for _, violation := range found {
			all = append(all, pass.theme+" theme: "+violation)
		}
	}
	return all
}

// InView fails unless the first visible match of each selector lies whole in the window, with nothing over its middle.
func (p *Page) InView(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		var fault string
		p.Wait(selector)
		p.Eval(`{
			const element = `+visible(selector)+`[0], box = element.getBoundingClientRect();
			const {clientWidth, clientHeight} = document.documentElement;
			const over = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
			box.top < 0 || box.left < 0 || box.right > clientWidth + 1 || box.bottom > clientHeight + 1
				? 'leaves the window: ' + JSON.stringify(box)
				: element.contains(over) ? '' : 'is under ' + over.cloneNode().outerHTML;
		}`, &fault)
		if fault != "" {
			p.t.Errorf("%s %s", selector, fault)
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
	const lossless = 100
	p.savePicture(name, chromedp.FullScreenshot(lossless))
}

// Glance is Screenshot for only what the window shows.
func (p *Page) Glance(name string) {
	p.t.Helper()
	p.savePicture(name, chromedp.CaptureScreenshot())
}

func (p *Page) savePicture(name string, take chromedp.Action[[]byte]) {
	p.t.Helper()
	folder := os.Getenv("DAMIERA_SCREENSHOTS")
	if folder == "" {
		return
	}
	picture, err := chromedp.Run(p.ctx, take)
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
