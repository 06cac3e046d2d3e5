// Package metrics measures a server for Prometheus.
package metrics

import (
	"net/http"
	"net/http/pprof"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/damiera/damiera/internal/platform/release"
	"github.com/damiera/damiera/internal/storage"
)

// Metrics are those of one process. A nil *Metrics measures nothing.
type Metrics struct {
	registry  *prometheus.Registry
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
}

// New returns metrics that also describe the database.
func New(db *storage.DB) *Metrics {
	m := &Metrics{
		registry: prometheus.NewRegistry(),
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "damiera_http_requests_total", Help: "Requests answered.",
		}, []string{"method", "route", "status"}),
		durations: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "damiera_http_request_duration_seconds", Help: "Time taken to answer.",
			Buckets: []float64{.001, .005, .01, .025, .05, .1, .25, 1, 5},
		}, []string{"method", "route"}),
	}
	build := prometheus.NewGauge(prometheus.GaugeOpts{
		Name: "damiera_build_info", Help: "Always 1.", ConstLabels: prometheus.Labels{"version": release.Version()},
	})
	build.Set(1)
	holds := prometheus.NewHistogram(prometheus.HistogramOpts{
		Name: "damiera_database_writer_hold_seconds", Help: "Time for which a transaction has had SQLite's one writer.",
		Buckets: []float64{.001, .005, .01, .025, .05, .1, .25, 1, 5},
	})
	db.OnHold(func(held time.Duration) { holds.Observe(held.Seconds()) })
	m.registry.MustRegister(m.requests, m.durations, holds, build, site{db},
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

// Request counts an answer. The route is a pattern, so that labels are few.
func (m *Metrics) Request(method, route string, status int, took time.Duration) {
	if m != nil {
		m.requests.WithLabelValues(method, route, strconv.Itoa(status)).Inc()
		m.durations.WithLabelValues(method, route).Observe(took.Seconds())
	}
}

// Handler serves /metrics and Go's profiles, to anyone who can reach it.
func (m *Metrics) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	// pprof.Cmdline is left out: flags may hold secrets.
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	return mux
}
