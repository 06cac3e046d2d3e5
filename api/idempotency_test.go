package api_test

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/damiera/damiera/internal/platform/once"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/dbtest"
)

const keyHeader = "Idempotency-Key"

func TestARequestWithAKeyActsOnce(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		p, twin := site.RegisterAll("one", "two"), site.Twin()
		one, plan := p["one"].With(keyHeader, "key"), apptest.JSON{"name": "Test", "format": "round_robin"}
		one.Post("/tournaments", apptest.JSON{"name": "", "format": "round_robin"}).Want(422) // A refusal leaves the key free.

		answers := make([]*apptest.Response, 6)
		var sending sync.WaitGroup
		for i := range answers {
			sending.Go(func() { answers[i] = one.On([]*apptest.Site{site, twin}[i%2]).Post("/tournaments", plan) })
		}
		sending.Wait()
		// Neither the quotes nor another token of the same player make another key.
		again := p["one"].Login().With(keyHeader, `"key"`).Post("/tournaments", plan).Want(201)
		for _, answer := range answers {
			if answer.String("code") != "request_in_progress" && !bytes.Equal(answer.Want(201).Body, again.Body) {
				t.Errorf("the answers differ: %s and %s", answer.Body, again.Body)
			}
		}
		if made := one.Get("/tournaments").Len("items"); made != 1 || again.Header.Get(once.ReplayedHeader) != "true" {
			t.Errorf("%d tournaments, and the headers %v", made, again.Header)
		}

		one.Post("/tournaments", apptest.JSON{"name": "Other", "format": "round_robin"}).Refused(422, "idempotency_key_reused")
		one.Post("/challenges", plan).Refused(422, "idempotency_key_reused")
		one.With(keyHeader, strings.Repeat("k", 256)).Post("/tournaments", plan).Refused(400, "bad_idempotency_key")
		if p["two"].With(keyHeader, "key").Post("/tournaments", plan).Want(201).String("id") == again.String("id") {
			t.Error("another player got the answer")
		}
		site.Leap(once.Lifetime)
		if one.Post("/tournaments", plan).Want(201).String("id") == again.String("id") {
			t.Error("the key outlived its time")
		}
	}, apptest.FakeTime)
}

func TestAKeyCoversFilesEmptyAnswersAndSecrets(t *testing.T) {
	site := apptest.New(t)
	me := site.Register("tester")
	twice := func(client *apptest.Client, method, path string, body any, status int) *apptest.Response {
		t.Helper()
		client = client.With(keyHeader, path)
		first, second := client.Do(method, path, body).Want(status), client.Do(method, path, body).Want(status)
		if !bytes.Equal(first.Body, second.Body) {
			t.Errorf("%s answered %s, then %s", path, first.Body, second.Body)
		}
		return second
	}
	const upload = "/imports?collection=Test"
	twice(me, "POST", upload, "1. 22-18 *", 202)
	me.With(keyHeader, upload).Post(upload, "1. 21-17 *").Refused(422, "idempotency_key_reused")
	twice(site.Stranger(), "POST", "/players", apptest.JSON{"username": "other", "password": apptest.Password}, 201)

	wanted := apptest.JSON{"name": "Test", "scopes": []string{"read"}}
	token := twice(me, "POST", "/me/tokens", wanted, 201)
	if strings.Contains(fmt.Sprint(dbtest.Contents(t, site.Config.Storage.Location)), token.String("token")) {
		t.Error("the token can be read in the database")
	}
	me.Login().With(keyHeader, "/me/tokens").Post("/me/tokens", wanted).Refused(422, "idempotency_key_reused")
	twice(me, "DELETE", "/me/tokens/"+token.String("id"), nil, 204)
}
