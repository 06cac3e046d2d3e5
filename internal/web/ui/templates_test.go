package ui_test

import (
	"html/template"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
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
	for _, defined := range matches(t, templates.Files, `{{-? ?define "([^"]+)"`, ".html") {
		if strings.HasPrefix(defined.file, "partials/") {
			if partials[defined.text] {
				t.Errorf("%s defines %q again", defined.file, defined.text)
			}
			partials[defined.text] = true
		}
	}
	if !partials["layout"] {
		t.Error("the partials were not found")
	}
}

func TestEveryTranslationThatIsAskedForExists(t *testing.T) {
	for name, source := range map[string]struct {
		files   fs.FS
		suffix  string
		pattern string
	}{
		"templates": {templates.Files, ".html", `[{(\s]t\s+"([^"]+)"`},
		"scripts":   {templates.Files, ".js", `\bt\(\s*'([^']+)'`},
		"handlers":  {os.DirFS(".."), ".go", `\bv\.T\("([^"]+)"[,)]`},
		"notices":   {os.DirFS(".."), ".go", `(?:\bv\.Done|[a-z]Act)\(.*?"([a-z_]+\.[a-z_.]+)"[,)]`},
	} {
		asked := matches(t, source.files, source.pattern, source.suffix)
		if len(asked) < 10 {
			t.Errorf("the %s ask for only %d texts: the search is broken", name, len(asked))
		}
		for _, key := range asked {
			if !i18n.English.Has(key.text) {
				t.Errorf("%s asks for %q", key.file, key.text)
			}
		}
	}
}

func TestEveryFamilyOfTranslationsThatIsAskedForExists(t *testing.T) {
	asked := slices.Concat(
		matches(t, templates.Files, `(?:\bt \(print|\btextOr \(print|\boptionsOf) "([^"]+)"`, ".html"),
		matches(t, templates.Files, "\\bt\\(`([^`$]+)", ".js"),
		matches(t, os.DirFS(".."), `\bv\.(?:T|TextOr)\("([^"]+)" ?\+`, ".go"))
	if len(asked) < 10 {
		t.Errorf("only %d families are asked for: the search is broken", len(asked))
	}
	for _, prefix := range asked {
		if len(i18n.English.Messages(prefix.text)) == 0 {
			t.Errorf("%s asks for %q…", prefix.file, prefix.text)
		}
	}
}

func TestNoTemplateHoldsWhatThePolicyForbids(t *testing.T) {
	const forbidden = `(<style|\sstyle="|\son[a-z]+="|<script>|(?:src|action)="(?:https?:)?//)`
	for _, found := range matches(t, templates.Files, forbidden, ".html", ".js") {
		t.Errorf("%s has %s", found.file, found.text)
	}
}

type found struct{ file, text string }

// matches returns the first group of each match in the files with one of the suffixes.
func matches(t *testing.T, files fs.FS, pattern string, suffixes ...string) (all []found) {
	t.Helper()
	expression, read := regexp.MustCompile(pattern), 0
	err := fs.WalkDir(files, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains(suffixes, path.Ext(file)) {
			return err
		}
		read++
		content, err := fs.ReadFile(files, file)
		for _, match := range expression.FindAllSubmatch(content, -1) {
			all = append(all, found{file, string(match[1])})
		}
		return err
	})
	if err != nil || read == 0 {
		t.Fatalf("%d files were read, error %v", read, err)
	}
	return all
}
