package deskpages_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/webtest"
)

func TestSwissIsImportedEditedAndReleasedInABrowser(t *testing.T) {
	data, err := os.ReadFile("../../../tournament/swiss/testdata/01-11p-5r.trf")
	if err != nil {
		t.Fatal(err)
	}
	save := func(text string) string {
		path := filepath.Join(t.TempDir(), "event.trf")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	longer := strings.Replace(string(data), "142 5", "142 7", 1)

	p := webtest.Browser(apptest.New(t).Register("organiser")).Language("it").Go("/tournaments")
	p.Follow(`a[href="/tournaments/import"]`)
	p.Upload("#import-file", save(strings.Replace(longer, "6 w 1", "6 b 1", 1)))
	p.Follow("#swiss-import button.primary")
	p.WaitText(".field-error", "La riga 2 contraddice")
	p.Audit()
	p.Screenshot("swiss-import")
	p.Upload("#import-file", save(longer))
	p.Follow("#swiss-import button.primary")
	p.WaitText("#draft", "gruppo di punteggio")
	p.Screenshot("swiss-desk")

	p.Follow("#swiss-by-hand a")
	p.Audit()
	p.Screenshot("swiss-editor")
	var first, second string
	p.Eval(`document.querySelector("#boards-first_0").value`, &first)
	p.Eval(`document.querySelector("#boards-second_0").value`, &second)
	p.Fill("#boards-first_0", second)
	p.Fill("#boards-second_0", first)
	p.Follow("#swiss-boards button.primary")
	p.Click(armed(p, "#draft button.primary"))
	p.WaitGone("#draft")
	p.Follow(`#boards a[href$="/rounds"]`)
	p.WaitText("main", "abbinamento manuale")
}

func TestSwissPagesFitAPhone(t *testing.T) {
	r := newRoom(t, 11, 5, nil)
	r.act("start")
	r.play()
	r.play()
	r.organiser.Do("PUT", r.path+"/forbidden-pairs/"+r.handles[1]+"/"+r.handles[9], nil).Want(204)
	r.organiser.Do("PUT", r.path+"/entries/"+r.handles[1]+"/byes", apptest.JSON{"rounds": []int{4, 5}}).OK()
	p := webtest.Browser(r.organiser).Phone()
	for name, path := range map[string]string{
		"round": "/rounds/rounds/3", "amend": "/desk/amend", "settings": "/desk/settings", "byes": "/entrants/" + r.handles[1] + "/byes",
	} {
		p.Go(r.path + path)
		p.Audit()
		p.Screenshot("swiss-phone-" + name)
	}
}
