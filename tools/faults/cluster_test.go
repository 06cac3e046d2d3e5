package faults

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/testkit/rig"
)

// cluster is the service under test: one server on SQLite, or two on PostgreSQL, behind a balancer.
type cluster struct {
	t        *testing.T
	servers  []*rig.Server
	balancer *proxy
	location string
	postgres *rig.Postgres
	// links are the servers' ways to PostgreSQL.
	links []*proxy
}

var binaryFolder string

var buildServer = sync.OnceValues(func() (string, error) { return rig.Build(binaryFolder) })

func TestMain(m *testing.M) {
	var err error
	if binaryFolder, err = os.MkdirTemp("", "damiera-faults-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binaryFolder)
	m.Run()
}

func eachCluster(t *testing.T, test func(*testing.T, *cluster)) {
	if testing.Short() {
		t.Skip("starts server processes")
	}
	t.Run("sqlite", func(t *testing.T) {
		c := &cluster{t: t, location: filepath.Join(t.TempDir(), "damiera.db")}
		c.start(c.location)
		test(t, c)
	})
	t.Run("postgres", func(t *testing.T) {
		if os.Getenv("DAMIERA_TEST_POSTGRES") == "" && os.Getenv("CI") == "" {
			t.Skip("DAMIERA_TEST_POSTGRES is not set")
		}
		c := &cluster{t: t}
		var err error
		c.postgres, err = rig.StartPostgres()
		c.must(err)
		t.Cleanup(func() { c.must(c.postgres.Remove()) })
		c.location = rig.URLAt(c.postgres.Address)
		c.links = []*proxy{startProxy(t, c.postgres.Address), startProxy(t, c.postgres.Address)}
		c.start(rig.URLAt(c.links[0].address), rig.URLAt(c.links[1].address))
		test(t, c)
	})
}

func (c *cluster) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *cluster) start(locations ...string) {
	binary, err := buildServer()
	c.must(err)
	var addresses []string
	for _, location := range locations {
		server := &rig.Server{Binary: binary, Database: location, Folder: c.t.TempDir()}
		c.t.Cleanup(func() {
			server.Kill()
			c.checkLog(server)
		})
		c.must(server.Start())
		c.servers, addresses = append(c.servers, server), append(addresses, server.Address)
	}
	c.balancer = startProxy(c.t, addresses...)
}

// checkLog fails on any error but an outage's.
func (c *cluster) checkLog(server *rig.Server) {
	printed, err := os.ReadFile(server.LogPath())
	c.must(err)
	for line := range strings.Lines(string(printed)) {
		if strings.Contains(line, "panic") || strings.Contains(line, "level=ERROR") && !strings.Contains(line, "cannot be written") {
			c.t.Error(line)
		}
	}
}
