package auth

import (
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

func TestPasswords(t *testing.T) {
	hash := HashPassword("correct horse", DefaultCost())
	if !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Errorf("hash %q", hash)
	}
	if !CheckPassword("correct horse", hash) || CheckPassword("correct horsE", hash) {
		t.Error("the hash does not tell the right password from a wrong one")
	}
	if cheap := (Cost{MemoryKiB: 8, Passes: 1}); HashPassword("a", cheap) == HashPassword("a", cheap) { //nolint:staticcheck // The salt makes them differ.
		t.Error("hashes are not salted")
	}
	for _, broken := range []string{"", "$$$$$", "$argon2id$v=19$m=8,t=0,p=1$AAAA$AAAA"} {
		if CheckPassword("", broken) {
			t.Errorf("%q was accepted", broken)
		}
	}
}

func TestAccessTokens(t *testing.T) {
	key, now := []byte(strings.Repeat("k", 32)), time.Unix(1_800_000_000, 0)
	signer, _ := NewSigner(key)
	token, _ := signer.Sign("player", "session", now)
	if access, err := signer.Verify(token, now.Add(14*time.Minute)); err != nil || access.SessionID != "session" {
		t.Fatalf("%+v, %v", access, err)
	}
	if _, err := signer.Verify(token, now.Add(15*time.Minute)); err == nil {
		t.Error("an expired token was accepted")
	}
	signed := func(method jwt.SigningMethod, key any, content jwt.MapClaims) string {
		token, err := jwt.NewWithClaims(method, content).SignedString(key)
		if err != nil {
			t.Fatal(err)
		}
		return token
	}
	good := jwt.MapClaims{"iss": issuer, "sub": "player", "exp": now.Unix() + 60}
	for name, token := range map[string]string{
		"no signature":      signed(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, good),
		"another algorithm": signed(jwt.SigningMethodHS512, key, good),
		"another key":       signed(jwt.SigningMethodHS256, []byte("other"), good),
		"no expiry":         signed(jwt.SigningMethodHS256, key, jwt.MapClaims{"iss": issuer}),
	} {
		if _, err := signer.Verify(token, now); err == nil {
			t.Errorf("a token with %s was accepted", name)
		}
	}
	if _, err := NewSigner(key[:31]); err == nil {
		t.Error("a short key was accepted")
	}
}
