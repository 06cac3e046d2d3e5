package apptest

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/damiera/damiera/auth"
)

// Password is that of every test account.
const Password = "test-password"

// JSON is an object to send.
type JSON = map[string]any

// Client calls the API, as a player or as a stranger.
type Client struct {
	Site         *Site
	ID, Username string
	Token        string

	header http.Header
}

// Stranger returns a client without a token.
func (s *Site) Stranger() *Client { return &Client{Site: s} }

// Register makes an account and logs in.
func (s *Site) Register(username string) *Client {
	s.T.Helper()
	credentials := JSON{"username": username, "password": Password}
	client := &Client{Site: s, Username: username}
	client.ID = client.Post("/players", credentials).Want(http.StatusCreated).String("id")
	client.Token = client.Post("/sessions", credentials).Want(http.StatusCreated).String("access_token")
	if s.fakeNow != nil {
		// An access token would expire as fake time leaps; an API token does not.
		scopes := JSON{"name": "test", "scopes": auth.TokenScopes()}
		client.Token = client.Post("/me/tokens", scopes).Want(http.StatusCreated).String("token")
	}
	return client
}

// Login returns the same player with a new access token.
func (c *Client) Login() *Client {
	c.Site.T.Helper()
	again := *c
	again.Token = c.Post("/sessions", JSON{"username": c.Username, "password": Password}).
		Want(http.StatusCreated).String("access_token")
	return &again
}

// On returns the same player talking to another server.
func (c *Client) On(site *Site) *Client {
	moved := *c
	moved.Site = site
	return &moved
}

// With returns the same player sending a header with every request.
func (c *Client) With(name, value string) *Client {
	sending := *c
	sending.header = http.Header{}
	maps.Copy(sending.header, c.header)
	sending.header.Set(name, value)
	return &sending
}

// Actor returns the player as services know them.
func (c *Client) Actor() auth.Actor {
	return auth.Actor{PlayerID: c.ID, Username: c.Username, Scopes: auth.AllScopes()}
}

// Get reads a path under /api/v1.
func (c *Client) Get(path string) *Response { return c.Do(http.MethodGet, path, nil) }

// Post is Do with that method.
func (c *Client) Post(path string, body any) *Response { return c.Do(http.MethodPost, path, body) }

// Do calls a path under /api/v1. A string is sent as it is, and any other body as JSON.
// An answer that breaks the OpenAPI description fails the test.
func (c *Client) Do(method, path string, body any) *Response {
	t := c.Site.T
	t.Helper()
	var payload []byte
	if text, isText := body.(string); isText {
		payload = []byte(text)
	} else if body != nil {
		payload = must[[]byte](t)(json.Marshal(body))
	}
	request := must[*http.Request](t)(http.NewRequest(method, c.Site.URL+apiPrefix+path, bytes.NewReader(payload)))
	request.Header.Set("Content-Type", "application/json")
	maps.Copy(request.Header, c.header)
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	r := &Response{
		t: t, call: method + " " + path, Status: answer.StatusCode, Header: answer.Header,
		Body: must[[]byte](t)(io.ReadAll(answer.Body)),
	}
	if _, measuring := t.(*testing.B); !measuring {
		if err := c.Site.CheckAnswer(request, r.Status, r.Header, r.Body); err != nil {
			t.Errorf("%s breaks the OpenAPI description: %.1000v", r.call, err)
		}
	}
	return r
}

func must[T any](t testing.TB) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// Response is an answer of the API.
type Response struct {
	t      testing.TB
	call   string
	Status int
	Header http.Header
	Body   []byte
}

// Want ends the test unless the answer has the status.
func (r *Response) Want(status int) *Response {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("%s: status %d, want %d: %s", r.call, r.Status, status, r.Body)
	}
	return r
}

// OK is Want(200).
func (r *Response) OK() *Response {
	r.t.Helper()
	return r.Want(http.StatusOK)
}

// Refused ends the test unless the answer is a problem document with the status and code.
func (r *Response) Refused(status int, code string) *Response {
	r.t.Helper()
	if r.Want(status).String("code") != code || r.Header.Get("Content-Type") != "application/problem+json" ||
		strings.Contains(r.String("detail"), "error.") {
		r.t.Fatalf("%s: want a translated problem with code %s: %s %s", r.call, code, r.Header.Get("Content-Type"), r.Body)
	}
	return r
}

// Value returns what is at a dotted path, such as "items.0.id", or nil.
func (r *Response) Value(path string) any {
	r.t.Helper()
	value := As[any](r)
	for step := range strings.SplitSeq(path, ".") {
		switch container := value.(type) {
		case map[string]any:
			value = container[step]
		case []any:
			if i, err := strconv.Atoi(step); err == nil && i < len(container) {
				value = container[i]
				continue
			}
			return nil
		default:
			return nil
		}
	}
	return value
}

// String returns the text at a path, or "".
func (r *Response) String(path string) string {
	text, _ := r.Value(path).(string)
	return text
}

// Int returns the number at a path, or 0.
func (r *Response) Int(path string) int {
	number, _ := r.Value(path).(float64)
	return int(number)
}

// Len returns the length of the list at a path.
func (r *Response) Len(path string) int {
	list, _ := r.Value(path).([]any)
	return len(list)
}

// As decodes an answer.
func As[T any](r *Response) (value T) {
	r.t.Helper()
	if err := json.Unmarshal(r.Body, &value); err != nil {
		r.t.Fatalf("%s: %v: %s", r.call, err, r.Body)
	}
	return value
}
