package ui

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"mime/multipart"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/once"
)

const (
	// onceField differs each time that a page is drawn.
	onceField = "_once"
	// formPatience is most of the time that a request has.
	formPatience = 25 * time.Second
)

// onceValue is what this page's forms send in onceField.
func (v *Visit) onceValue() string {
	if v.rendering.once == "" {
		v.rendering.once = rand.Text()
	}
	return v.rendering.once
}

// actOnce runs h, unless this browser has sent the same values from the same rendering of
// the page, and then repeats the answer. Another button or a corrected value is another act.
func (v *Visit) actOnce(h Handler) error {
	if v.Form.Raw(onceField) == "" {
		return h(v)
	}
	files, err := v.uploadDigests()
	if err != nil {
		return err
	}
	// A live update masks the token afresh, and the form is still the same.
	values := maps.Clone(v.Form.Values)
	values.Del(csrfField)
	// The session is no part of the key: the first copy may begin or end it before the second is sent.
	key := []string{v.csrfToken(), v.Request().URL.RequestURI(), fmt.Sprint(v.Scripted()), values.Encode()}
	request := once.Request{Key: append(key, files...), Caller: v.Viewer.PlayerID, Patience: formPatience}
	answer, err := once.In(v.App.Core).Do(v.Context, request, func(ctx context.Context) error {
		defer func(own context.Context) { v.Ctx = own }(v.Ctx)
		v.Ctx = ctx
		return h(v)
	})
	if err != nil {
		return err
	}
	// A page, which may show a secret, is not for whoever has the browser after its reader has logged out.
	if strings.HasPrefix(answer.Header.Get("Content-Type"), "text/html") && answer.Caller != request.Caller {
		return fault.Forbidden("csrf")
	}
	answer.Send(v.Context)
	return nil
}

// uploadDigests sums up each file of the form.
func (v *Visit) uploadDigests() (digests []string, err error) {
	upload := v.Request().MultipartForm
	if upload == nil {
		return nil, nil
	}
	for _, name := range slices.Sorted(maps.Keys(upload.File)) {
		for _, file := range upload.File[name] {
			digest, err := digestOf(file)
			if err != nil {
				return nil, err
			}
			digests = append(digests, name, file.Filename, string(digest))
		}
	}
	return digests, nil
}

func digestOf(header *multipart.FileHeader) ([]byte, error) {
	file, err := header.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hash.Sum(nil), err
}
