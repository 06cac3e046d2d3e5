package browsertest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Printed returns the text of each A4 sheet, and keeps the PDF among the screenshots.
func (p *Page) Printed(name string) []string {
	p.t.Helper()
	if _, err := exec.LookPath("pdftotext"); err != nil {
		missing(p.t, "pdftotext is not installed")
	}
	var pdf struct {
		Data []byte `json:"data"`
	}
	p.Do(command("Page.printToPDF", params{"paperWidth": 8.27, "paperHeight": 11.69, "preferCSSPageSize": true}, &pdf))
	if folder := os.Getenv("DAMIERA_SCREENSHOTS"); folder != "" {
		if err := os.WriteFile(filepath.Join(folder, name+".pdf"), pdf.Data, 0o600); err != nil {
			p.t.Fatal(err)
		}
	}
	reader := exec.CommandContext(p.t.Context(), "pdftotext", "-", "-")
	reader.Stdin = bytes.NewReader(pdf.Data)
	text, err := reader.Output()
	if err != nil {
		p.t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(text), "\f"), "\f")
}
