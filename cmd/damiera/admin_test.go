package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

// onDatabase returns a way to run commands on a database, which must succeed.
func onDatabase(t *testing.T, location string) func(args ...string) string {
	return func(args ...string) string {
		t.Helper()
		out, err := runCommand(t, "", append(args, "--db", location)...)
		if err != nil {
			t.Fatalf("%v: %v", args, err)
		}
		return out
	}
}

func wantRefused(t *testing.T, want string, args ...string) {
	t.Helper()
	if _, err := runCommand(t, "", args...); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%v: error %v, want %q", args, err, want)
	}
}

func TestAdminCommandsActOnARunningSite(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		location, anna := site.Config.Storage.Location, site.Register("anna")
		do := onDatabase(t, location)
		do("admin", "grant", "anna")
		do("admin", "rename", "anna", "Chief")
		if list := do("admin", "list"); list != "Chief\n" {
			t.Errorf("the administrators are %q", list)
		}

		link := do("admin", "reset-link", "chief", "--public-url=https://dama.example.org/")
		token, _ := strings.CutPrefix(strings.TrimSpace(link), "https://dama.example.org/reset-password?token=")
		anna.Post("/password-resets/complete", apptest.JSON{"token": token, "new_password": "another-password"}).Want(204)

		login := apptest.JSON{"username": "Chief", "password": "another-password"}
		do("admin", "suspend", "chief", "--reason=Test")
		anna.Post("/sessions", login).Refused(http.StatusForbidden, "account_suspended")
		do("admin", "reinstate", "chief")
		do("admin", "revoke", "chief")
		anna.Token = anna.Post("/sessions", login).Want(201).String("access_token")
		anna.Get("/admin/log").Refused(http.StatusForbidden, "not_admin")

		do("admin", "registration", "closed")
		anna.Post("/players", apptest.JSON{"username": "bruno", "password": apptest.Password}).Refused(403, "registration_closed")
		wantRefused(t, "--yes", "admin", "delete", "chief", "--db", location)
		do("admin", "delete", "chief", "--yes")
		anna.Get("/players/chief").Want(404)
		wantRefused(t, "chief: There is no such player", "admin", "suspend", "chief", "--db", location)
	})
}

func TestAMistypedPathMakesNoDatabaseAndNoBackup(t *testing.T) {
	folder := t.TempDir()
	wantRefused(t, "there is no database", "admin", "grant", "anna", "--db", filepath.Join(folder, "typo.db"))
	wantRefused(t, "there is no database", "backup", filepath.Join(folder, "copy.gz"), "--db", filepath.Join(folder, "typo.db"))
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestBackupAndRestoreTakeFilesAndPipes(t *testing.T) {
	site, file := apptest.New(t), filepath.Join(t.TempDir(), "copy.gz")
	site.Register("anna")
	from, fromFile, fromPipe := site.Config.Storage.Location, dbtest.SQLite(t), dbtest.SQLite(t)
	onDatabase(t, from)("backup", file)
	wantRefused(t, "exists already", "backup", from, "--db", from)
	onDatabase(t, fromFile)("restore", file)
	if _, err := runCommand(t, onDatabase(t, from)("backup", "-"), "restore", "-", "--db", fromPipe); err != nil {
		t.Fatal(err)
	}
	for _, restored := range []string{fromFile, fromPipe} {
		onDatabase(t, restored)("admin", "grant", "anna")
	}
}
