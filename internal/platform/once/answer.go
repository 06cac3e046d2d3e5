package once

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"
)

// ReplayedHeader is "true" on an answer that was given before.
const ReplayedHeader = "Idempotency-Replayed"

// Answer is what a handler wrote, its cookies included.
type Answer struct {
	Status int
	Header http.Header
	Body   []byte
	// Caller is that of the request that acted.
	Caller string
}

// Send gives the answer to c's client.
func (a *Answer) Send(c echo.Context) {
	header := c.Response().Header()
	for name, values := range a.Header {
		header[name] = append(header[name], values...)
	}
	c.Response().WriteHeader(a.Status)
	_, _ = c.Response().Write(a.Body) // It fails only when the reader has gone.
}

// record keeps what act writes to c, and sends none of it.
func record(c echo.Context, act func() error) (*Answer, error) {
	answer := &Answer{Header: http.Header{}}
	defer c.SetResponse(c.Response())
	c.SetResponse(echo.NewResponse(recorder{answer}, c.Echo()))
	err := act()
	answer.Status = cmp.Or(answer.Status, http.StatusOK)
	return answer, err
}

type recorder struct{ answer *Answer }

func (r recorder) Header() http.Header { return r.answer.Header }

func (r recorder) WriteHeader(status int) { r.answer.Status = status }

func (r recorder) Write(data []byte) (int, error) {
	r.answer.Body = append(r.answer.Body, data...)
	return len(data), nil
}
