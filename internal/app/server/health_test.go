package server_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestAServerWithoutItsDatabaseIsAliveButNotReady(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		status := func(path string) int {
			answer := httptest.NewRecorder()
			site.Echo.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
			return answer.Code
		}
		if ready := status("/readyz"); ready != http.StatusOK {
			t.Fatalf("with its database, /readyz answers %d", ready)
		}
		site.Stop()
		site.Eventually("it is not ready", func() bool { return status("/readyz") == http.StatusServiceUnavailable })
		if alive := status("/healthz"); alive != http.StatusOK {
			t.Errorf("/healthz answers %d", alive)
		}
	})
}
