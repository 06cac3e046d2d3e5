package i18n

import (
	"io/fs"
	"regexp"
	"slices"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/damiera/damiera/templates/locales"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		preferences []string
		want        Language
	}{
		{nil, English},
		{[]string{"it-IT,it;q=0.9,en;q=0.8"}, Italian},
		{[]string{"de-CH,it;q=0.5"}, Italian},
		{[]string{"en", "it"}, English},
		{[]string{"", "it"}, Italian},
		{[]string{"\x00;;", "ja", "it-CH"}, Italian},
	} {
		if got := Match(c.preferences...); got != c.want {
			t.Errorf("Match(%q) = %s, want %s", c.preferences, got.Tag(), c.want.Tag())
		}
	}
}

func TestPlaceholdersAndPlurals(t *testing.T) {
	for got, want := range map[string]string{
		English.T("error.rate_limited", "Count", 1):      "Too many attempts. Try again in 1 second.",
		Italian.T("error.rate_limited", "Count", 9):      "Troppi tentativi. Riprova tra 9 secondi.",
		English.T("error.too_long", "Max", "{{.Count}}"): "Use at most {{.Count}} characters.",
		English.T("no.such.key"):                         "no.such.key",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryTextIsInBothLanguagesWithTheSamePlaceholders(t *testing.T) {
	placeholder := regexp.MustCompile(`\.[A-Z]\w*\s*}}`)
	placeholders := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
	}
	for from, to := range map[Language]Language{English: Italian, Italian: English} {
		for key, message := range catalogues()[from].messages {
			other, translated := catalogues()[to].messages[key]
			if !translated {
				t.Errorf("%q is missing in %s", key, to.Tag())
			} else if !slices.Equal(placeholders(message.Other), placeholders(other.Other)) {
				t.Errorf("%q has other placeholders in %s", key, to.Tag())
			}
		}
	}
}

func TestNoKeyStandsInTwoFiles(t *testing.T) {
	paths, _ := fs.Glob(locales.Files, "en/*.toml")
	home := map[string]string{}
	for _, path := range paths {
		var texts map[string]any
		if _, err := toml.DecodeFS(locales.Files, path, &texts); err != nil {
			t.Fatal(err)
		}
		for key := range texts {
			if home[key] != "" {
				t.Errorf("%q is in %s and %s", key, home[key], path)
			}
			home[key] = path
		}
	}
}
