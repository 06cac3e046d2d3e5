package ui

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"net/http"
	"strings"

	"github.com/damiera/damiera/internal/platform/compression"
	"github.com/damiera/damiera/internal/platform/crowd"
	"github.com/damiera/damiera/internal/platform/fault"
)

const (
	csrfField = "_csrf"
	// tokenHeader has the token for the forms of a page that a script draws again.
	tokenHeader = "Damiera-Token"
	// sharedToken stands for the CSRF token in a page that many readers get.
	sharedToken = "shared"
)

// secret is how a template writes a code, a token or a link that holds one. The page then goes to its reader alone, uncompressed.
func (v *Visit) secret(text string) string {
	compression.Forgo(v.Context)
	crowd.Withhold(v.Context)
	return text
}

// csrfToken is the value that a form must send back.
func (v *Visit) csrfToken() string {
	crowd.Withhold(v.Context)
	if v.csrf == "" {
		v.csrf = v.cookie(csrfCookie)
	}
	if v.csrf == "" {
		v.csrf = rand.Text()
		v.setCookie(csrfCookie, v.csrf, preferenceLife)
	}
	return v.csrf
}

// maskedToken is the token as a page holds it: other text at each rendering, so that compression finds nothing to match.
func (v *Visit) maskedToken() string {
	if v.rendering.token == "" {
		token := []byte(v.csrfToken())
		mask := make([]byte, len(token))
		_, _ = rand.Read(mask) // It never fails.
		subtle.XORBytes(token, token, mask)
		v.rendering.token = base64.RawURLEncoding.EncodeToString(mask) + "." + base64.RawURLEncoding.EncodeToString(token)
	}
	return v.rendering.token
}

// unmasked returns the token that a form has sent. Pages of earlier releases hold it bare.
func unmasked(sent string) []byte {
	first, second, masked := strings.Cut(sent, ".")
	if !masked {
		return []byte(sent)
	}
	mask, maskErr := base64.RawURLEncoding.DecodeString(first)
	token, tokenErr := base64.RawURLEncoding.DecodeString(second)
	if maskErr != nil || tokenErr != nil || len(mask) != len(token) {
		return nil
	}
	subtle.XORBytes(token, token, mask)
	return token
}

// checkCSRF wants the token, and also the browser's word on the origin: a neighbouring
// host or port can plant a cookie, but cannot forge that. For a harmless form the word is enough.
func (v *Visit) checkCSRF(harmless bool) error {
	token, sent := v.cookie(csrfCookie), v.Form.Raw(csrfField)
	matches := token != "" && subtle.ConstantTimeCompare([]byte(token), unmasked(sent)) == 1 || harmless && sent == sharedToken
	var origins http.CrossOriginProtection
	// A proxy may pass on another Host than the browser asked for.
	if public := v.App.Config.PublicURL; public != "" {
		if err := origins.AddTrustedOrigin(public); err != nil {
			return err
		}
	}
	if !matches || origins.Check(v.Request()) != nil {
		return fault.Forbidden("csrf")
	}
	return nil
}
