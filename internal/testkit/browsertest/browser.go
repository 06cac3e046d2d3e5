// Package browsertest drives the pages in a real Chromium.
//
// Tests skip when there is no browser, unless CI is set. These variables apply:
//
//	DAMIERA_CHROMIUM     the browser's path, if it is not on PATH
//	DAMIERA_SCREENSHOTS  a folder in which Page.Screenshot saves pictures
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

// shared is the one browser of a test binary, started by the first test that needs it.
var shared struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

// Main runs a package's tests and then closes the browser. Call it from TestMain.
func Main(m *testing.M) {
	code := m.Run()
	if shared.stop != nil {
		shared.stop()
	}
	os.Exit(code)
}

func browser(t testing.TB) context.Context {
	t.Helper()
	if testing.Short() {
		t.Skip("browser tests do not run with -short")
	}
	path := findChromium()
	if path == "" {
		missing(t, "no Chromium on PATH or at DAMIERA_CHROMIUM")
	}
	shared.once.Do(func() { start(path) })
	if shared.err != nil {
		t.Fatalf("starting %s: %v", path, shared.err)
	}
	return shared.ctx
}

// missing skips a test for want of a tool, but fails it in CI.
func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(what)
	}
	t.Skip(what)
}

func findChromium() string {
	if path := os.Getenv("DAMIERA_CHROMIUM"); path != "" {
		return path
	}
	// The shell has no window or toolbar to draw, and takes half the processor time.
	for _, name := range []string{"chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func start(path string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		// Pages that live for a second do not repay optimised scripts, a frame made anew for each, or spare processes.
		chromedp.Flag("js-flags", "--no-opt --no-maglev"),
		chromedp.Flag("disable-features", "Translate,RenderDocument,SpareRendererForSitePerProcess"),
		chromedp.Flag("in-process-gpu", true),
		// Chromium cannot use its sandbox as root, and only then goes without.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopBrowser := chromedp.NewContext(allocator)
	shared.ctx, shared.err = ctx, chromedp.Do(ctx)
	shared.stop = func() {
		stopBrowser()
		stopAllocator()
	}
}
