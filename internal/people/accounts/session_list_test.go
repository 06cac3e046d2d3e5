package accounts_test

import (
	"net/http"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
)

func TestAPlayerListsAndEndsOnlyTheirOwnSessions(t *testing.T) {
	apptest.Each(t, func(t *testing.T, site *apptest.Site) {
		program, bruno := site.Register("anna"), site.Register("bruno").Login()
		phone, laptop, tablet := program.Login(), program.Login(), program.Login()
		list := laptop.Get("/me/sessions").OK()
		if list.Len("items") != 4 || list.Value("items.0.current") != false || list.Value("items.1.current") != true {
			t.Fatalf("%s", list.Body)
		}
		newest, socket := "/me/sessions/"+list.String("items.0.id"), tablet.Dial("me")
		socket.Next()
		bruno.Do(http.MethodDelete, newest, nil).Refused(404, "not_found")
		laptop.Do(http.MethodDelete, newest, nil).Want(204)
		tablet.Get("/me").Want(401)
		if status := socket.Closed(); status != 4401 {
			t.Errorf("the socket closed with %d", status)
		}
		phone.Get("/me").OK()

		laptop.Do(http.MethodDelete, "/me/sessions", nil).Want(204)
		phone.Get("/me").Want(401)
		for _, remaining := range []*apptest.Client{laptop, program, bruno} {
			remaining.Get("/me").OK()
		}
	}, apptest.FakeTime)
}
