package persons

import (
	"testing"

	"github.com/damiera/damiera/internal/storage"
)

func TestRedact(t *testing.T) {
	record := &storage.Person{Name: "Prova D'Esempiò", Card: "77001"}
	anywhere := MentionsOf(record)
	among := anywhere.Among(record, []string{"Prova Altra"})
	for _, c := range []struct{ text, anywhere, among string }{
		{"Vince Prova D'Esempiò.", "Vince N.N.", "Vince N.N."},
		{"d’esempio, PROVA: ritirato", "N.N.: ritirato", "N.N.: ritirato"},
		{"Prova Desempio e Prova Altra", "N.N. e Prova Altra", "N.N. e Prova Altra"},
		{"Prova D. ha la tessera 77001", "Prova D. ha la tessera 77001", "N.N. ha la tessera N.N."},
		{"Per esempio, Esempio tarda", "Per esempio, Esempio tarda", "Per esempio, N.N. tarda"},
		{"Provano 770012", "Provano 770012", "Provano 770012"},
	} {
		if got := anywhere.Redact(c.text); got != c.anywhere {
			t.Errorf("anywhere, %q became %q, want %q", c.text, got, c.anywhere)
		}
		if got := among.Redact(c.text); got != c.among {
			t.Errorf("in their event, %q became %q, want %q", c.text, got, c.among)
		}
	}
}
