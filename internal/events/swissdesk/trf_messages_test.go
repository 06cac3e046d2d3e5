package swissdesk

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
)

func TestEveryCauseOfATRFFaultHasItsText(t *testing.T) {
	because, verb := regexp.MustCompile(`Because\("(\w+)",\s*"([^"]*)"`), regexp.MustCompile(`%[a-z]`)
	nested, _ := filepath.Glob("../../../tournament/*/*.go")
	texts, unused := i18n.English.Messages("trf."), maps.Clone(i18n.English.Messages("trf."))
	for _, path := range append(nested, "../../../tournament/swiss_import.go") {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, call := range because.FindAllStringSubmatch(string(source), -1) {
			key, letter := "trf."+call[1], 'A'-1
			want := verb.ReplaceAllStringFunc(call[2], func(string) string { letter++; return fmt.Sprintf("{{.%c}}", letter) })
			if got := strings.NewReplacer("“", "", "”", "").Replace(texts[key]); got != want {
				t.Errorf("%s is %q, want %q", key, got, want)
			}
			delete(unused, key)
		}
	}
	if len(unused) > 0 {
		t.Errorf("nothing asks for %v", unused)
	}
}

func TestTRFFaultsAreWhollyInItalian(t *testing.T) {
	sample, err := os.ReadFile("../../../tournament/trf/testdata/points-record-with-z.trf")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ old, replacement, want string }{
		{"1 b 0", "1 w 0", "La riga 4 contraddice il resto del file: giocatore 1, turno 1: l’avversario 3 ha lo stesso colore."},
		{"3 w 1", "x w 1", "La riga 4 non si può leggere: giocatore 1, turno 1: l’avversario è «x», non un numero da 0 a 9999."},
		{"1.0    1", "2.5    1", "Riga 4: i punti del giocatore 1 sono 2,5, ma i risultati ne danno 1, con 1 per la vittoria e 0,5 per"},
		{"142 3", "142 3\nXXA    1  0.5", "qui: i punti virtuali non sono quelli del metodo di Baku per 3 turni."},
		{"142 3", "142 3\n240 F 2 1", "qui: giocatore 1, turno 2: non si può concedere un riposo"},
		{"142 3", "142 3\nBBF 0.5", "qui: la sconfitta per forfait e l’assenza"},
		{"D 0.5", "D 0.3", "qui. I punti vanno da 0 a 100"},
	} {
		file, err := readTRF([]byte(strings.Replace(string(sample), c.old, c.replacement, 1)), 0)
		if err == nil {
			_, _, err = eventOf(file)
		}
		if got := fault.From(err).Message(i18n.Italian); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
