package api

import (
	"errors"
	"io"
	"net/http"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
)

// wholeBody reads the file sent to a route that sets accepts.
func (c *call) wholeBody() ([]byte, error) {
	data, err := io.ReadAll(c.body())
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, fault.TooLarge(tooLarge.Limit)
	} else if err != nil {
		return nil, fault.Malformed("upload_cut_short")
	}
	return data, nil
}

// language is that in which the caller reads warnings about a file.
func (c *call) language() i18n.Language {
	return i18n.Match(c.echo.Request().Header.Get("Accept-Language"))
}
