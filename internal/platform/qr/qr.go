// Package qr draws QR codes.
package qr

import (
	"html/template"
	"strings"

	goqr "github.com/piglig/go-qr"
)

// quietZone is the white margin that readers need, in modules.
const quietZone = 4

// SVG is a black and white element of class "qr", to put in a page and size with
// a style. Screen readers skip it, so write the address beside it.
func SVG(address string) (template.HTML, error) {
	code, err := goqr.EncodeText(address, goqr.Medium)
	if err != nil {
		return "", err
	}
	picture, err := code.ToSVGBytes(goqr.NewQrCodeImgConfig(1, quietZone, goqr.WithOptimalSVG()))
	const opening = `<svg class="qr" aria-hidden="true" shape-rendering="crispEdges" `
	return template.HTML(strings.Replace(string(picture), "<svg ", opening, 1)), err
}
