package rig

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Postgres is a PostgreSQL of its own, with the default, durable settings.
type Postgres struct {
	Address string
	folder  string
}

// PostgresProgram returns the path of one of PostgreSQL's programs, which are in
// the folder DAMIERA_POSTGRES_BIN or else where pg_config says.
func PostgresProgram(name string) (string, error) {
	folder := os.Getenv("DAMIERA_POSTGRES_BIN")
	if folder == "" {
		output, _ := exec.Command("pg_config", "--bindir").Output()
		folder = strings.TrimSpace(string(output))
	}
	path, err := exec.LookPath(filepath.Join(folder, name))
	if err != nil {
		return "", fmt.Errorf("set DAMIERA_POSTGRES_BIN to the folder of PostgreSQL's programs: %w", err)
	}
	return path, nil
}

// StartPostgres makes a new cluster in a temporary folder, and starts it.
func StartPostgres() (p *Postgres, err error) {
	p = &Postgres{}
	if p.Address, err = FreeAddress(); err != nil {
		return nil, err
	}
	if p.folder, err = os.MkdirTemp("", "damiera-postgres-"); err != nil {
		return nil, err
	}
	if os.Geteuid() == 0 {
		err = exec.Command("chown", "nobody", p.folder).Run()
	}
	if err == nil {
		err = p.run("initdb", "--auth=trust", "--encoding=UTF8", "--username=postgres", "--no-sync")
	}
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(p.folder))
	}
	return p, nil
}

// URLAt is the database's URL when it is reached through the given address.
func URLAt(address string) string {
	return "postgres://postgres@" + address + "/postgres?sslmode=disable"
}

// Start starts the cluster, and waits for any recovery.
func (p *Postgres) Start() error {
	host, port, err := net.SplitHostPort(p.Address)
	if err != nil {
		return err
	}
	options := fmt.Sprintf("-h %s -p %s -k %s", host, port, p.folder)
	return p.run("pg_ctl", "start", "--wait", "--log", filepath.Join(p.folder, "log"), "--options", options)
}

// Crash stops the cluster with no checkpoint, so that its next start must recover.
func (p *Postgres) Crash() error { return p.run("pg_ctl", "stop", "--wait", "--mode=immediate") }

// Save takes a base backup of the running cluster, for Rewind.
func (p *Postgres) Save() error {
	return p.run("pg_basebackup", "--dbname", URLAt(p.Address), "--pgdata", "saved", "--checkpoint=fast", "--no-sync", "--no-manifest")
}

// Rewind puts the base backup in the place of the stopped cluster's data.
func (p *Postgres) Rewind() error {
	data := filepath.Join(p.folder, "data")
	if err := os.RemoveAll(data); err != nil {
		return err
	}
	return os.Rename(filepath.Join(p.folder, "saved"), data)
}

// Remove stops the cluster and deletes its data.
func (p *Postgres) Remove() error { return errors.Join(p.Crash(), os.RemoveAll(p.folder)) }

func (p *Postgres) run(name string, args ...string) error {
	program, err := PostgresProgram(name)
	if err != nil {
		return err
	}
	words := append([]string{program}, args...)
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root.
		words = append([]string{"runuser", "-u", "nobody", "--"}, words...)
	}
	command := exec.Command(words[0], words[1:]...)
	command.Dir, command.Env = p.folder, append(os.Environ(), "PGDATA="+filepath.Join(p.folder, "data"))
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", name, err, output)
	}
	return nil
}
