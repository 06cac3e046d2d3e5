package api

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/once"
)

const (
	idempotencyHeader = "Idempotency-Key"
	maxKeyLength      = 255
	// retryPatience spares the retry of a quick act its 409.
	retryPatience = 2 * time.Second
)

var keyForm = regexp.MustCompile(fmt.Sprintf(`^[ -~]{1,%d}$`, maxKeyLength))

var idempotencyParameter = &huma.Param{
	Name: idempotencyHeader, In: "header", Schema: &huma.Schema{Type: huma.TypeString},
	Description: "A random text, such as a UUID. For 24 hours the same request with the same key acts once, " +
		"and gets the first success again.",
}

// takesKey reports whether a route heeds the header. A move names its ply, so it is safe to repeat without waiting for a receipt.
func (r route) takesKey() bool {
	return !strings.HasPrefix(r.at, "GET ") && r.at != "POST /games/{id}/moves"
}

// actOnce runs act, unless the caller has sent the request with this key before, and then repeats the answer.
func (s *server) actOnce(c *call, r route, act func()) error {
	sent := c.echo.Request()
	// The header is defined as a quoted string, and most programs send it bare.
	key := strings.Trim(sent.Header.Get(idempotencyHeader), `"`)
	if !keyForm.MatchString(key) {
		return fault.Malformed("bad_idempotency_key", "Max", maxKeyLength)
	}
	digest := sha256.New()
	fmt.Fprintln(digest, sent.Method, sent.URL.RequestURI())
	if r.scope == auth.ScopeAccount {
		// These carry passwords, tokens and links, which a key that can be guessed must not give away.
		fmt.Fprintln(digest, sent.Header.Get("Authorization"))
	}
	// A file is summed up as the handler streams it.
	body := io.TeeReader(http.MaxBytesReader(c.echo.Response(), sent.Body, r.maxBody), digest)
	sent.Body = io.NopCloser(body)
	content := func() []byte {
		_, _ = io.Copy(io.Discard, body) // A body that breaks off is another body.
		return digest.Sum(nil)
	}
	request := once.Request{Key: []string{c.actor.PlayerID, key}, Content: content, Patience: retryPatience}
	answer, err := once.In(s.Core).Do(c.echo, request, func(ctx context.Context) error {
		c.Context = ctx
		act()
		return nil
	})
	if err == nil {
		answer.Send(c.echo)
	}
	return err
}
