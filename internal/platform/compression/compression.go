// Package compression gzips the answers to reads, for the clients that take it.
//
// The length of a compressed answer shows how much of it repeats, so whoever can
// put text beside a secret can guess that secret piece by piece. The answers to
// writes, which carry every new token and link, are therefore never compressed,
// and a read that shows a secret calls Forgo.
package compression

import (
	"net/http"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzhttp"
	"github.com/labstack/echo/v4"
)

// mediaTypes leaves out the downloads that are streamed or packed already.
var mediaTypes = []string{"text/html", "application/json", "text/css", "text/javascript", "image/svg+xml"}

// Suits reports whether answers of a content type are compressed.
func Suits(contentType string) bool {
	bare, _, _ := strings.Cut(contentType, ";")
	return slices.Contains(mediaTypes, bare)
}

// applies is false for writes, and for sockets.
func applies(request *http.Request) bool {
	return (request.Method == http.MethodGet || request.Method == http.MethodHead) && request.Header["Upgrade"] == nil
}

// Middleware compresses what the handlers after it write, unless the request is risky.
func Middleware(risky func(echo.Context) bool) echo.MiddlewareFunc {
	wrap, err := gzhttp.NewWrapper(gzhttp.EnableZstd(false), gzhttp.ContentTypeFilter(Suits))
	if err != nil {
		panic(err) // The options are constant.
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) (err error) {
			if !applies(c.Request()) {
				return next(c)
			}
			if risky(c) {
				Forgo(c)
			}
			response := c.Response()
			plain := response.Writer
			defer func() { response.Writer = plain }()
			wrap(http.HandlerFunc(func(compressing http.ResponseWriter, _ *http.Request) {
				response.Writer = compressing
				err = next(c)
			}))(plain, c.Request())
			return err
		}
	}
}

// Forgo leaves an answer uncompressed. Call it before writing.
func Forgo(c echo.Context) {
	if applies(c.Request()) {
		c.Response().Header().Set(gzhttp.HeaderNoCompression, "1")
	}
}

// Forgone reports whether Forgo has been called.
func Forgone(c echo.Context) bool { return c.Response().Header().Get(gzhttp.HeaderNoCompression) != "" }
