package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/emersion/go-smtp"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
	"github.com/damiera/damiera/internal/testkit/mailtest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

// transcript collects what a running command writes.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (w *transcript) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.text.Write(data)
}

func (w *transcript) String() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.text.String()
}

// served is the command serve, running in this process.
type served struct {
	*apptest.Site
	out, log transcript
	signal   context.CancelFunc
	wait     func() error
}

var servingAt = regexp.MustCompile(`serving at (\S+)\n`)

func startServe(t *testing.T, location string, flags ...string) *served {
	t.Helper()
	ctx, signal := context.WithCancel(t.Context())
	s, ended := &served{Site: &apptest.Site{T: t}, signal: signal}, make(chan error, 1)
	s.wait = sync.OnceValue(func() error { return <-ended })
	args := append([]string{"serve", "--addr=127.0.0.1:0", "--endgames=off", "--db", location}, flags...)
	go func() { ended <- run(ctx, args, &console{out: &s.out, err: &s.log}) }()
	t.Cleanup(func() {
		if err := s.wait(); err != nil {
			t.Error(err)
		}
	})
	s.Eventually("it serves", func() bool { return len(ended) > 0 || servingAt.MatchString(s.out.String()) })
	if len(ended) > 0 {
		t.FailNow()
	}
	s.URL = servingAt.FindStringSubmatch(s.out.String())[1]
	return s
}

func TestServeRefusesBadSettingsByNameAndWithoutTheirSecrets(t *testing.T) {
	for want, flags := range map[string][]string{
		"public URL":     {"--public-url=https://me:hidden@dama.example.org"},
		"trusted proxy":  {"--trusted-proxies=10.0.0.0/8,balancer"},
		"signing key":    {"--signing-key=hidden"},
		"--public-url":   {"--smtp-url=smtp://me:hidden@127.0.0.1", "--mail-from=site@example.org"},
		"SMTP URL":       {"--smtp-url=me:hidden@127.0.0.1", "--public-url=http://dama.example.org"},
		"PostgreSQL URL": {"--db=postgres://me:hidden@127.0.0.1:port/db"},
		"SQLite file":    {"--db=mysql://me:hidden@127.0.0.1/db"},
		"drain delay":    {"--drain-delay=1h"},
		"--log-level":    {"--log-level=loud"},
		"serve metrics":  {"--metrics-addr=127.0.0.1:99999"},
	} {
		_, err := runCommand(t, "", append([]string{"serve", "--addr=127.0.0.1:0", "--db", dbtest.SQLite(t)}, flags...)...)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hidden") {
			t.Errorf("%v: error %v, want one about the %s", flags, err, want)
		}
	}
}

func TestCookiesAreSecureOnlyBehindHTTPS(t *testing.T) {
	for variable, secure := range map[string]bool{
		"DAMIERA_TRUSTED_PROXIES=10.0.0.0/8":           false,
		"DAMIERA_TRUSTED_PROXIES=10.0.0.0/8,127.0.0.1": true,
		"DAMIERA_PUBLIC_URL=https://dama.example.org":  true,
	} {
		t.Run(variable, func(t *testing.T) {
			name, value, _ := strings.Cut(variable, "=")
			t.Setenv(name, value)
			visitor := webtest.Stranger(startServe(t, dbtest.SQLite(t)).Site)
			if name != "DAMIERA_PUBLIC_URL" {
				visitor.Header.Set("X-Forwarded-Proto", "https")
			}
			page := visitor.Get("/login")
			if len(page.Cookies) == 0 || page.Cookies[0].Secure != secure {
				t.Errorf("cookies %v", page.Cookies)
			}
			if strict := page.Header.Get("Strict-Transport-Security") != ""; strict != (name == "DAMIERA_PUBLIC_URL") {
				t.Errorf("headers %v", page.Header)
			}
		})
	}
}

func TestMetricsAreOnlyAtTheirOwnAddress(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, location string) {
		s := startServe(t, location, "--metrics-addr=127.0.0.1:0")
		players := s.RegisterAll("anna", "bruno")
		game := players.PlayFirst(players["anna"].Challenge(players["bruno"], apptest.JSON{}), 3)
		webtest.Stranger(s.Site).Get("/metrics").Want(http.StatusNotFound)
		private := webtest.Stranger(&apptest.Site{T: t, URL: regexp.MustCompile(`http://[\d.:]+`).FindString(s.log.String())})
		text := private.Get("/metrics").Says().HTML
		for _, want := range []string{
			`damiera_http_requests_total{method="POST",route="/api/v1/games/:id/moves",status="200"} 3`,
			"damiera_games_open 1", "damiera_database_up 1", "go_goroutines",
		} {
			if !strings.Contains(text, "\n"+want) {
				t.Errorf("the metrics lack %s", want)
			}
		}
		if strings.Contains(text, game.ID) {
			t.Error("a label holds an id")
		}
		private.Get("/debug/pprof/cmdline").Want(http.StatusNotFound)
	})
}

func TestTheLogNamesEachRequestAndNoSecret(t *testing.T) {
	post, key := mailtest.Start(t, "smtp+plain"), strings.Repeat("signing", 5)
	s := startServe(t, dbtest.SQLite(t), "--log-level=debug", "--log-format=json", "--signing-key", key,
		"--smtp-url", post.Config.URL, "--mail-from=site@example.org", "--public-url=http://dama.example.org")
	anna := s.Register("anna")
	login := anna.Post("/sessions", apptest.JSON{"username": "anna", "password": apptest.Password}).Want(201)
	refused := anna.Post("/sessions", apptest.JSON{"username": "anna", "password": "mistyped-password"}).Want(401)
	anna.Post("/sessions", `{"username": "anna", "password": ["`+apptest.Password+`"]}`).Want(422)
	anna.Post("/sessions/refresh", apptest.JSON{"refresh_token": login.String("refresh_token")}).OK()
	unlisted := anna.Post("/challenges", apptest.JSON{"unlisted": true}).Want(201).String("id")
	anna.Get("/challenges/" + unlisted).OK()

	post.Reject(mailtest.AtRecipient, 451, smtp.NoEnhancedCode, "anna@example.org is busy")
	anna.Do(http.MethodPut, "/me/email", apptest.JSON{"address": "anna@example.org", "password": apptest.Password}).Want(204)
	s.Eventually("the failure is logged", func() bool { return strings.Contains(s.log.String(), "451") })
	post.Mend()
	var token string
	s.Eventually("the mail arrives", func() bool {
		for _, message := range post.Take() {
			token = regexp.MustCompile(`token=(\w+)`).FindStringSubmatch(message.Text)[1]
		}
		return token != ""
	})
	visitor := webtest.Stranger(s.Site)
	visitor.Get("/verify-email?token=" + token).Submit("/verify-email").Says()
	visitor.Get("/no-such-page/" + token).Want(404)
	cookie := visitor.Get("/login").Submit("/login", "username", "anna", "password", apptest.Password).Cookies[0].Value
	s.signal()
	_ = s.wait() // The clean-up checks it.

	log := s.log.String()
	for _, secret := range []string{
		key, apptest.Password, "mistyped-password", anna.Token, login.String("refresh_token"), unlisted, token, cookie, "anna@",
	} {
		if strings.Contains(log+s.out.String(), secret) {
			t.Errorf("the log holds %q", secret)
		}
	}
	var entry struct {
		Route, Code string
		Status      int
	}
	line := regexp.MustCompile(`.*"request_id":"` + refused.Header.Get("X-Request-Id") + `".*`).FindString(log)
	if err := json.Unmarshal([]byte(line), &entry); err != nil || entry.Route != "/api/v1/sessions" || entry.Code != "wrong_credentials" {
		t.Errorf("the refused login was logged as %q", line)
	}
}

func TestStoppingFailsReadinessAndFinishesWhatIsInHand(t *testing.T) {
	s := startServe(t, dbtest.SQLite(t), "--drain-delay=2s")
	visitor, socket := webtest.Stranger(s.Site), s.Stranger().Dial("lobby")
	visitor.Get("/readyz").Says()
	socket.Next()
	conn, err := net.Dial("tcp", strings.TrimPrefix(s.URL, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	const body = `{"username": "anna", "password": "test-password"}`
	fmt.Fprintf(conn, "POST /api/v1/players HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\n", len(body))

	s.signal()
	s.Eventually("it is not ready", func() bool { return visitor.Get("/readyz").Status == http.StatusServiceUnavailable })
	visitor.Get("/healthz").Says()
	s.Eventually("it takes no more connections", func() bool {
		late, err := net.Dial("tcp", conn.RemoteAddr().String())
		return err != nil || late.Close() != nil
	})
	_, _ = io.WriteString(conn, body) // The answer tells.
	if answer, _ := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(answer, "201") {
		t.Errorf("the request in hand got %q", answer)
	}
	if status := socket.Closed(); status != 1012 {
		t.Errorf("the socket closed with %d", status)
	}
}

func TestEveryFlagIsDocumentedAndThoseOfServeAreVariables(t *testing.T) {
	manual, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	wantDocumented := func(text string) {
		if !regexp.MustCompile("[` \\[]" + text + "[` =\\]]").Match(manual) {
			t.Errorf("docs/configuration.md lacks %s", text)
		}
	}
	var check func(path string, node *kong.Node)
	check = func(path string, node *kong.Node) {
		wantDocumented(path)
		for _, flag := range node.Flags {
			wantDocumented("--" + flag.Name)
			if variable := "DAMIERA_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_")); path == "serve" {
				if wantDocumented(variable); len(flag.Envs) != 1 || flag.Envs[0] != variable {
					t.Errorf("serve --%s has the variables %v, want %s", flag.Name, flag.Envs, variable)
				}
			}
		}
		for _, child := range node.Children {
			check(path+" "+child.Name, child)
		}
	}
	for _, command := range kong.Must(&commands{}, kong.NoDefaultHelp(), variantNames()).Model.Children {
		check(command.Name, command)
	}
}
