package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPDNCheckReportsEachGame(t *testing.T) {
	const file = "[Bianco \"A\"] [Nero \"B\"] [FEN \"W:W22:B1\"] 22-19 2-0\n22-18 10-14 23-19 9-13 *\n[Round \"3\"] *"
	out, err := runCommand(t, file, "pdn", "check", "-", "--json")
	if err == nil || !strings.Contains(err.Error(), "2 of 3 games refused") || !strings.Contains(err.Error(), "--variant") {
		t.Errorf("error = %v", err)
	}
	for i, want := range []string{
		`{"game":1,"white":"A","black":"B","variant":"italian","plies":1,"fen":"B:W19:B1","result":"white"}`,
		`{"game":2,"error":"illegal","ply":4,"line":2,"rule":"capture_compulsory",`,
		`{"game":3,"error":"variant_needed","line":3,`,
	} {
		if got := strings.Split(out, "\n")[i]; !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestPDNTidyWritesTheSoundGames(t *testing.T) {
	out, err := runCommand(t, "09x13 0-2t\n9-20 *", "pdn", "tidy", "-", "--variant", "english")
	if want := "[Result \"0-1\"]\n[GameType \"21\"]\n\n1. 9-13 *\n\n"; out != want || err == nil {
		t.Errorf("got %q, %v", out, err)
	}
}

func pdnCorpus(t *testing.T, pattern string) []string {
	t.Helper()
	folder := os.Getenv("DAMIERA_CORPUS")
	if folder == "" {
		t.Skip("DAMIERA_CORPUS names no folder of published PDN files")
	}
	files, _ := filepath.Glob(filepath.Join(folder, pattern))
	if len(files) == 0 {
		t.Fatalf("nothing in %s matches %s", folder, pattern)
	}
	return files
}

func TestPDNCheckAgreesWithTheCorpus(t *testing.T) {
	for _, file := range append(pdnCorpus(t, "real/*.pdn"), pdnCorpus(t, "international/*.pdn")...) {
		expected, err := os.ReadFile(strings.TrimSuffix(file, ".pdn") + ".expected.jsonl")
		if err != nil {
			t.Fatal(err)
		}
		want := jsonLines(t, string(expected))
		variant, _, _ := strings.Cut(filepath.Base(file), "-")
		if folder := filepath.Base(filepath.Dir(file)); folder != "real" {
			variant = folder
		}
		for _, flags := range [][]string{nil, {"--variant", variant}} {
			out, err := runCommand(t, "", append([]string{"pdn", "check", "--json", file}, flags...)...)
			if (err != nil) != strings.Contains(string(expected), `"error"`) {
				t.Errorf("%s %v: error = %v", file, flags, err)
			}
			got := jsonLines(t, out)
			if len(got) != len(want) {
				t.Fatalf("%s %v: %d games, want %d", file, flags, len(got), len(want))
			}
			for i := range want {
				for _, key := range []string{"game", "plies", "fen", "result", "error", "ply"} {
					if got[i][key] != want[i][key] {
						t.Errorf("%s %v: game %d has %s %v, want %v", file, flags, i+1, key, got[i][key], want[i][key])
					}
				}
			}
		}
	}
}

func TestPDNStrictGrammarAgreesWithTheCorpus(t *testing.T) {
	for _, file := range pdnCorpus(t, "syntax/*.pdn") {
		out, err := runCommand(t, "", "pdn", "check", "--strict", "--syntax-only", file)
		if invalid := strings.HasPrefix(filepath.Base(file), "invalid"); (err != nil) != invalid {
			t.Errorf("%s: %v\n%s", file, err, out)
		}
	}
}

func jsonLines(t *testing.T, text string) []map[string]any {
	t.Helper()
	var objects []map[string]any
	for line := range strings.Lines(text) {
		var object map[string]any
		if err := json.Unmarshal([]byte(line), &object); err != nil {
			t.Fatal(err)
		}
		objects = append(objects, object)
	}
	return objects
}

func TestPDNImportReportsAndSkipsDuplicates(t *testing.T) {
	file, db := filepath.Join(t.TempDir(), "Club 2020.pdn"), filepath.Join(t.TempDir(), "test.db")
	if err := os.WriteFile(file, []byte("22-18 *\n11-15 *\n22-18 10-14 23-19 9-13 *\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, counts := range []string{"2 games imported, 0 duplicates", "0 games imported, 2 duplicates"} {
		out, err := runCommand(t, "", "pdn", "import", file, "--db", db)
		if !strings.HasPrefix(out, "illegal: game 3, line 3, ply 4: 9-13: ") || err == nil ||
			!strings.HasSuffix(out, `"Club 2020": `+counts+", 1 refused\n") {
			t.Errorf("got %q, %v", out, err)
		}
	}
}
