package ui_test

import (
	"html/template"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/web"
	"github.com/damiera/damiera/internal/web/ui"
	"github.com/damiera/damiera/templates"
)

func TestEveryPageParsesAndNoFunctionIsDefinedTwice(t *testing.T) {
	if err := web.Site.Check(); err != nil {
		t.Error(err)
	}
	rival := ui.Area{Funcs: template.FuncMap{"rival": strings.ToUpper}}
	for want, site := range map[string]*ui.Site{"rival is defined twice": ui.NewSite(rival, rival), "not defined": ui.NewSite()} {
		if err := site.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNoPartialIsDefinedTwice(t *testing.T) {
	partials := map[string]bool{}
	eachMatch(t, `{{-? ?define "([^"]+)"`, func(file, name string) {
		if strings.HasPrefix(file, "partials/") {
			if partials[name] {
				t.Errorf("%s defines %q again", file, name)
			}
			partials[name] = true
		}
	})
}

func TestEveryTranslationThatIsAskedForExists(t *testing.T) {
	eachMatch(t, `(?:[{(] ?t "|\bt\(')([\w.-]+)["']`, func(file, key string) {
		if !i18n.English.Has(key) {
			t.Errorf("%s asks for %q", file, key)
		}
	})
}

func TestNoTemplateHoldsWhatThePolicyForbids(t *testing.T) {
	eachMatch(t, `(<style|\sstyle="|\son[a-z]+="|<script>|(?:src|action)="(?:https?:)?//)`, func(file, found string) {
		t.Errorf("%s has %s", file, found)
	})
}

// eachMatch calls found with the first group of each match in a template or a script.
func eachMatch(t *testing.T, pattern string, found func(file, text string)) {
	t.Helper()
	expression := regexp.MustCompile(pattern)
	err := fs.WalkDir(templates.Files, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, ".html") && !strings.HasSuffix(file, ".js") {
			return err
		}
		content, err := templates.Files.ReadFile(file)
		for _, match := range expression.FindAllSubmatch(content, -1) {
			found(file, string(match[1]))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
