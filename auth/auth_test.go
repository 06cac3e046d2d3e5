package auth

import (
	"strings"
	"testing"
	"time"

	"github.com/alexedwards/argon2id"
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

func TestAHashStoredByTheFirstReleaseVerifies(t *testing.T) {
	const stored = "$argon2id$v=19$m=19456,t=2,p=1$WLn932QOMzwnFqsGPijbKg$uLtppcPk6RxsJNtCbwE+25u6vHBtnBvEQQBwad85vk8"
	if !CheckPassword("dama è bella", stored) || CheckPassword("dama e bella", stored) {
		t.Error("the hash does not tell the right password from a wrong one")
	}
}

func TestAHashOfAnotherShapeIsRefusedEvenWithItsPassword(t *testing.T) {
	const password = "correct horse"
	good := HashPassword(password, Cost{MemoryKiB: 8, Passes: 1})
	madeWith := func(lanes uint8, keyBytes uint32) string {
		hash, err := argon2id.CreateHash(password, &argon2id.Params{
			Memory: 16, Iterations: 1, Parallelism: lanes, SaltLength: saltBytes, KeyLength: keyBytes,
		})
		if err != nil {
			t.Fatal(err)
		}
		return hash
	}
	for name, hash := range map[string]string{
		"no passes":         strings.Replace(good, "t=1", "t=0", 1),
		"no lanes":          strings.Replace(good, "p=1", "p=0", 1),
		"negative memory":   strings.Replace(good, "m=8", "m=-8", 1),
		"another version":   strings.Replace(good, "v=19", "v=16", 1),
		"another variant":   strings.Replace(good, "argon2id", "argon2i", 1),
		"no key":            good[:strings.LastIndex(good, "$")+1],
		"a key of one byte": madeWith(lanes, 1),
		"two lanes":         madeWith(2, keyBytes),
	} {
		if CheckPassword(password, hash) {
			t.Errorf("a hash with %s was accepted", name)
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
