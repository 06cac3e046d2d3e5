package browsertest

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// Printed returns the text of each A4 sheet, and keeps the PDF among the screenshots.
func (p *Page) Printed(name string) []string {
	p.t.Helper()
	pdf := p.pdf()
	if folder := os.Getenv("DAMIERA_SCREENSHOTS"); folder != "" {
		if err := os.WriteFile(filepath.Join(folder, name+".pdf"), pdf, 0o600); err != nil {
			p.t.Fatal(err)
		}
	}
	return strings.Split(strings.TrimSuffix(string(p.poppler(pdf, "pdftotext", "-", "-")), "\f"), "\f")
}

// PrintedPage returns a picture of one sheet, counted from 1.
func (p *Page) PrintedPage(number int) image.Image {
	p.t.Helper()
	picture, err := png.Decode(bytes.NewReader(p.poppler(p.pdf(), "pdftoppm", "-png", "-r", "200", "-singlefile", "-f", strconv.Itoa(number), "-")))
	if err != nil {
		p.t.Fatal(err)
	}
	return picture
}

func (p *Page) pdf() []byte {
	p.t.Helper()
	var pdf struct {
		Data []byte `json:"data"`
	}
	p.Do(command("Page.printToPDF", params{"paperWidth": 8.27, "paperHeight": 11.69, "preferCSSPageSize": true}, &pdf))
	return pdf.Data
}

// poppler returns what one of its programs makes of a PDF.
func (p *Page) poppler(pdf []byte, program string, arguments ...string) []byte {
	p.t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		missing(p.t, program+" is not installed")
	}
	reader := exec.CommandContext(p.t.Context(), program, arguments...)
	reader.Stdin = bytes.NewReader(pdf)
	output, err := reader.Output()
	if err != nil {
		p.t.Fatal(err)
	}
	return output
}
