package ui

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/platform/compression"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/templates"
	"github.com/damiera/damiera/tournament"
)

// stylesheet is the name under which the parts in static/css are served as one.
const stylesheet = "site.css"

var assetTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
	".png": "image/png",
	".txt": "text/plain; charset=utf-8",
}

// assetSet is every static file. One hash of them all goes in the address, so
// that modules can import each other by relative path and be cached for ever.
type assetSet struct {
	version string
	files   map[string]compression.Body
}

var assets = sync.OnceValue(func() *assetSet {
	files, hash := map[string][]byte{}, sha256.New()
	err := fs.WalkDir(templates.Files, "static", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := templates.Files.ReadFile(file)
		name := strings.TrimPrefix(file, "static/")
		if path.Dir(name) == "css" {
			name = stylesheet
		}
		files[name] = append(files[name], content...)
		fmt.Fprintf(hash, "%s %d %s", file, len(content), content)
		return err
	})
	if err != nil {
		panic(err) // The files are embedded, so only a bad build gets here.
	}
	files[stylesheet] = append(files[stylesheet], formatStyles()...)
	fmt.Fprint(hash, formatStyles())
	set := &assetSet{version: fmt.Sprintf("%x", hash.Sum(nil)[:6]), files: map[string]compression.Body{}}
	for name, content := range files {
		set.files[name] = compression.NewBody(content)
	}
	return set
})

// formatStyles hides each part of a form whose data-formats lacks the chosen format.
// No one selector can compare two attributes, so every format has a rule.
func formatStyles() string {
	const rule = `form:has([name="format"][value=%[1]q]:checked) [data-formats]:not([data-formats~=%[1]q]) { display: none; }`
	var rules strings.Builder
	for _, format := range tournament.Formats() {
		fmt.Fprintf(&rules, rule+"\n", format)
	}
	return rules.String()
}

// AssetPath is the address of a file under templates/static.
func AssetPath(name string) string { return "/static/" + assets().version + "/" + name }

func serveAsset(c echo.Context) error {
	set, name, header := assets(), c.Param("*"), c.Response().Header()
	content, exists := set.files[name]
	if !exists {
		return c.String(http.StatusNotFound, fault.NotFound("page").Error())
	}
	// During an upgrade another server's version may be asked for: serve ours, but not for keeps.
	header.Set("Cache-Control", "no-store")
	if c.Param("version") == set.version {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	header.Set("Content-Type", assetTypes[path.Ext(name)])
	content.Send(c, http.StatusOK)
	return nil
}
