package main

import (
	"cmp"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

// asProgram makes the test binary behave as damiera itself.
const asProgram = "DAMIERA_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

// program is damiera as a process that works in a folder, with no home and no
// path. DAMIERA_TEST_BINARY names a built one to use.
func program(t *testing.T, folder string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("DAMIERA_TEST_BINARY"), self), args...)
	command.Dir = folder
	command.Env = []string{asProgram + "=1", "DAMIERA_ADDR=127.0.0.1:0", "DAMIERA_ENDGAMES=off"}
	return command
}

func startProgram(t *testing.T, folder string) (*exec.Cmd, *apptest.Site) {
	t.Helper()
	var out transcript
	server, site := program(t, folder, "serve"), &apptest.Site{T: t}
	server.Stdout, server.Stderr = &out, &out
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // The test's end has killed it.
	site.Eventually("it serves or fails", func() bool { return strings.Contains(out.String(), "\n") })
	found := servingAt.FindStringSubmatch(out.String())
	if found == nil {
		t.Fatal(out.String())
	}
	site.URL = found[1]
	return server, site
}

func TestTheProgramRunsATournamentFromAnEmptyFolder(t *testing.T) {
	folder := t.TempDir()
	if out, err := program(t, folder, "version").Output(); err != nil || !regexp.MustCompile(`^damiera \S+ \(go`).Match(out) {
		t.Errorf("version: %s, error %v", out, err)
	}
	server, site := startProgram(t, folder)
	p := site.RegisterAll("anna", "bruno", "carla")
	event := "/tournaments/" + p["anna"].Tournament(apptest.JSON{"name": "Test", "format": "round_robin"}, p["anna"], p["bruno"], p["carla"])
	site.Eventually("the tournament has finished", func() bool {
		for _, game := range site.OpenGames("") {
			p.Mover(p.PlayFirst(game, 4)).Post("/games/"+game.ID+"/resign", nil).OK()
		}
		return p["anna"].Get(event).OK().String("status") == "finished"
	})

	visitor := webtest.Stranger(site)
	visitor.Header.Set("Accept-Language", "it")
	page := visitor.Get(event+"/standings").Says("Classifica", "anna", "bruno", "carla")
	for _, asset := range regexp.MustCompile(`/static/[^"#]+`).FindAllString(page.HTML, -1) {
		if status := visitor.Get(asset).Status; status != http.StatusOK {
			t.Errorf("%s: status %d", asset, status)
		}
	}
	if runtime.GOOS != "windows" {
		if err := server.Process.Signal(syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		if err := server.Wait(); err != nil {
			t.Errorf("after SIGTERM: %v", err)
		}
	}
}

func TestOneServerHoldsASQLiteFileUntilItIsKilled(t *testing.T) {
	folder := t.TempDir()
	server, site := startProgram(t, folder)
	site.Register("anna")
	if err := os.WriteFile(filepath.Join(folder, "game.pdn"), []byte("[GameType \"22\"]\n1. 22-19 10-14 *\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, beside := range [][]string{{"backup", "copy.gz"}, {"admin", "grant", "anna"}, {"pdn", "import", "game.pdn"}} {
		if out, err := program(t, folder, beside...).CombinedOutput(); err != nil {
			t.Errorf("%v: %s", beside, out)
		}
	}
	for _, rival := range [][]string{{"serve"}, {"serve", "--db", filepath.Join(folder, "damiera.db")}, {"restore", "copy.gz"}} {
		if out, err := program(t, folder, rival...).CombinedOutput(); err == nil || !strings.Contains(string(out), "already serving") {
			t.Errorf("%v: %s", rival, out)
		}
	}
	if err := server.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = server.Wait() // It reports the signal.
	_, site = startProgram(t, folder)
	site.Stranger().Get("/players/anna").OK()
}
