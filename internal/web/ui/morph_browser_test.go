package ui_test

import (
	"fmt"
	"testing"

	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/internal/testkit/browsertest"
	"github.com/damiera/damiera/internal/web/ui"
)

func TestARedrawKeepsWhatTheReaderDidAndTakesTheRest(t *testing.T) {
	t.Parallel()
	const region = `<div id="region"><p id="own" data-keep>%[1]s</p><details><summary>%[1]s</summary></details>
		<form action="/stays"><input type="hidden" name="seen" value="%[1]s"><input name="untouched" value="%[1]s">
		<input name="typed"><textarea name="long"></textarea><input type="checkbox" name="ticked">
		<select name="chosen"><option>a</option><option>b</option></select>
		<select name="unchosen"><option>old</option><option %[2]s>new</option></select></form>
		<form action="/%[1]s"><button>Go</button></form></div>`
	page := browsertest.New(t, apptest.New(t).URL).Go("/login")
	const parse = `new DOMParser().parseFromString(%q, 'text/html').getElementById('region')`
	page.Eval(fmt.Sprintf(`document.querySelector('main').replaceChildren(`+parse+`)`, fmt.Sprintf(region, "old", "")), nil)
	page.Click("#region summary")
	page.Click(`[name="ticked"]`)
	page.Fill(`[name="chosen"]`, "b")
	page.Fill(`[name="long"]`, "kept")
	page.Click(`[name="typed"]`)
	page.Keys("hal")

	var sameButton bool
	page.Eval(fmt.Sprintf(`import(%q).then(({ morph }) => {
		const button = document.querySelector('#region button');
		morph(document.getElementById('region'), `+parse+`);
		return button.isConnected;
	})`, ui.AssetPath("js/morph.js"), fmt.Sprintf(region, "new", "selected")), &sameButton)
	page.Keys("f")

	var sent string
	page.Eval(`String(new URLSearchParams(new FormData(document.querySelector('[action="/stays"]'))))`, &sent)
	if want := "seen=new&untouched=new&typed=half&long=kept&ticked=on&chosen=b&unchosen=new"; sent != want {
		t.Errorf("the form holds %s, want %s", sent, want)
	}
	if sameButton || page.Count(`[action="/new"] button`) != 1 {
		t.Error("the button of one form was turned into another's")
	}
	if own, summary := page.Text("#own"), page.Text("#region details[open] summary"); own != "old" || summary != "new" {
		t.Errorf("the kept element says %q, and the open one %q", own, summary)
	}
}
