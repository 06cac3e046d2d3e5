package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/damiera/damiera/internal/storage"
)

const censusTimeout = 3 * time.Second

func describe(name, help string) *prometheus.Desc {
	return prometheus.NewDesc("damiera_"+name, help, nil, nil)
}

var (
	databaseUp        = describe("database_up", "Whether the database answered this scrape.")
	connectionsInUse  = describe("database_connections_in_use", "This process's busy connections.")
	connectionWait    = describe("database_wait_seconds_total", "Time this process has waited for a connection.")
	servers           = describe("servers", "Server processes on the database.")
	playersOnline     = describe("players_online", "Players with a socket open, on any process.")
	gamesOpen         = describe("games_open", "Games that have not ended.")
	tournamentsActive = describe("tournaments_active", "Tournaments being played.")
	jobsDue           = describe("jobs_due", "Jobs that wait for a worker.")
	jobsRetried       = describe("jobs_retried", "Unfinished jobs that have been tried more than once.")
	outageTime        = describe("outage_seconds_total", "Time for which every clock has stood still.")
)

// site reads its figures at each scrape, so that playing pays nothing for them.
type site struct{ db *storage.DB }

// Describe is empty, which spares registration a query.
func (site) Describe(chan<- *prometheus.Desc) {}

func (s site) Collect(out chan<- prometheus.Metric) {
	gauge := func(name *prometheus.Desc, value int) {
		out <- prometheus.MustNewConstMetric(name, prometheus.GaugeValue, float64(value))
	}
	seconds := func(name *prometheus.Desc, value time.Duration) {
		out <- prometheus.MustNewConstMetric(name, prometheus.CounterValue, value.Seconds())
	}
	inUse, waited := s.db.Connections()
	gauge(connectionsInUse, inUse)
	seconds(connectionWait, waited)

	ctx, cancel := context.WithTimeout(context.Background(), censusTimeout)
	defer cancel()
	census, err := s.db.Read(ctx).Census(s.db.Estimate().Wall)
	if err != nil {
		gauge(databaseUp, 0)
		return
	}
	gauge(databaseUp, 1)
	gauge(servers, census.Servers)
	gauge(playersOnline, census.PlayersOnline)
	gauge(gamesOpen, census.GamesOpen)
	gauge(tournamentsActive, census.TournamentsActive)
	gauge(jobsDue, census.JobsDue)
	gauge(jobsRetried, census.JobsRetried)
	seconds(outageTime, time.Duration(census.OutageMS)*time.Millisecond)
}
