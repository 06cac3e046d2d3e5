package apptest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/app"
)

// CallsLoopback lets the site call a Receiver.
func CallsLoopback(_ *Site, config *app.Config) {
	config.Outbound.Allowed = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
}

// Receiver is a loopback server that keeps the requests that it gets.
type Receiver struct {
	URL string

	mu     sync.Mutex
	calls  []Call
	answer http.HandlerFunc
}

// Call is one of them.
type Call struct {
	Header http.Header
	Body   []byte
}

// NewReceiver starts one, which answers 200.
func NewReceiver(t testing.TB) *Receiver {
	r := &Receiver{answer: func(http.ResponseWriter, *http.Request) {}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body) // A short body fails the test that reads it.
		r.mu.Lock()
		r.calls = append(r.calls, Call{request.Header, body})
		answer := r.answer
		r.mu.Unlock()
		answer(w, request)
	}))
	t.Cleanup(server.Close)
	r.URL = server.URL
	return r
}

// Handle sets how it answers from now on.
func (r *Receiver) Handle(answer http.HandlerFunc) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.answer = answer
}

// Answer is Handle for a bare status.
func (r *Receiver) Answer(status int) {
	r.Handle(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
}

// Take returns the calls since the last time.
func (r *Receiver) Take() (calls []Call) {
	r.mu.Lock()
	defer r.mu.Unlock()
	calls, r.calls = r.calls, nil
	return calls
}
