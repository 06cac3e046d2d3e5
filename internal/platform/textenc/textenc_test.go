package textenc

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestEveryWayOfSavingGivesTheSameText(t *testing.T) {
	const want = "Nicolò\n\nD’Amico\n"
	for name, saved := range map[string]string{
		"UTF-8":           want,
		"UTF-8 with BOM":  "\uFEFF" + want,
		"joined files":    "\uFEFFNicolò\r\n\n\uFEFFD’Amico\n",
		"CRLF":            "Nicolò\r\n\r\nD’Amico\r\n",
		"CR":              "Nicolò\r\rD’Amico\r",
		"Windows-1252":    "Nicol\xF2\r\n\r\nD\x92Amico\r\n",
		"mixed encodings": "Nicol\xF2\n\nD’Amico\n",
		"DOS end of file": want + "\x1A",
		"UTF-16 LE":       utf16("\uFEFF"+want, false),
		"UTF-16 BE":       utf16("\uFEFF"+want, true),
		"bare UTF-16 LE":  utf16(want, false),
		"bare UTF-16 BE":  utf16(want, true),
	} {
		if got := Decode([]byte(saved)); got != want {
			t.Errorf("%s: got %q", name, got)
		}
		got, err := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(saved))))
		if err != nil || string(got) != want {
			t.Errorf("%s, a byte at a time: got %q, %v", name, got, err)
		}
	}
}

func TestTheFirstAccentMayComeLate(t *testing.T) {
	plain := strings.Repeat("Rossi\n", chunkSize)
	for _, name := range []string{"Nicolò", "Nicol\xF2"} {
		if got := strings.TrimPrefix(Decode([]byte(plain+name)), plain); got != "Nicolò" {
			t.Errorf("%q was read as %.20q", name, got)
		}
	}
}

func TestALineLongerThanTheBufferKeepsItsCharacters(t *testing.T) {
	line := strings.Repeat("高", chunkSize)
	if Decode([]byte(line)) != line {
		t.Error("a character was split")
	}
}

func TestReadErrorsComeThrough(t *testing.T) {
	broken := errors.New("disk fault")
	for _, length := range []int{0, 10, 2 * chunkSize} {
		source := io.MultiReader(strings.NewReader(strings.Repeat("a", length)), iotest.ErrReader(broken))
		if _, err := io.ReadAll(NewReader(source)); !errors.Is(err, broken) {
			t.Errorf("after %d bytes: error = %v", length, err)
		}
	}
}

func utf16(text string, bigEndian bool) string {
	var encoded []byte
	for _, r := range text {
		if bigEndian {
			encoded = append(encoded, byte(r>>8), byte(r))
		} else {
			encoded = append(encoded, byte(r), byte(r>>8))
		}
	}
	return string(encoded)
}
