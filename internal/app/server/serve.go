package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/damiera/damiera/internal/app"
)

const (
	headerTimeout  = 10 * time.Second
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 32 << 10
	drainTimeout   = 10 * time.Second
)

// Serve answers requests and does the app's background work until ctx ends.
// It then lets the requests in hand finish, and closes the sockets.
func Serve(ctx context.Context, a *app.App, listener net.Listener) error {
	a.Every("tune the collector", tuneCollectorEvery, tuneCollector())
	handler := Handler(a)
	background, stopBackground := context.WithCancel(context.WithoutCancel(ctx))
	var working sync.WaitGroup
	defer working.Wait()
	defer stopBackground()
	working.Go(func() { a.Run(background) })

	server := newServer(a, handler)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	a.Log.Info("stopping")
	a.Stopping.Store(true)
	time.Sleep(a.Config.DrainDelay)
	draining, cancel := context.WithTimeout(background, drainTimeout)
	defer cancel()
	if err := server.Shutdown(draining); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// ServeMetrics answers Prometheus on a listener of its own, until stop is called.
func ServeMetrics(a *app.App, listener net.Listener) (stop func() error) {
	server := newServer(a, a.Metrics.Handler())
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			a.Log.Error("metrics are no longer served", "error", err)
		}
	}()
	return server.Close
}

// newServer sets the deadlines with which a request starts. The pacer puts them off.
func newServer(a *app.App, handler http.Handler) *http.Server {
	return &http.Server{
		Handler: handler, MaxHeaderBytes: maxHeaderBytes,
		ReadHeaderTimeout: headerTimeout, ReadTimeout: requestTimeout,
		WriteTimeout: requestTimeout + refusalGrace, IdleTimeout: idleTimeout,
		ErrorLog: slog.NewLogLogger(a.Log.Handler(), slog.LevelWarn),
	}
}
