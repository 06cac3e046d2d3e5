package auth

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"fmt"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// AccessLifetime is how long an access token is valid.
const AccessLifetime = 15 * time.Minute

const (
	issuer      = "damiera"
	minKeyBytes = 32
)

// Access is what an access token vouches for.
type Access struct {
	PlayerID, SessionID string
	ExpiresAt           time.Time
}

type claims struct {
	jwt.RegisteredClaims
	SessionID string `json:"sid"`
}

// Signer makes and checks access tokens: JWTs signed with HS256 and nothing else.
type Signer struct {
	key []byte
}

// NewSigner returns a Signer with a key of at least 32 bytes.
func NewSigner(key []byte) (*Signer, error) {
	if len(key) < minKeyBytes {
		return nil, fmt.Errorf("the signing key has %d bytes, and needs at least %d", len(key), minKeyBytes)
	}
	return &Signer{key: key}, nil
}

// Sign returns an access token for a session.
func (s *Signer) Sign(playerID, sessionID string, now time.Time) (string, error) {
	return jwt.NewWithClaims(jwt.SigningMethodHS256, claims{
		SessionID: sessionID,
		RegisteredClaims: jwt.RegisteredClaims{
			Issuer: issuer, Subject: playerID, ID: rand.Text()[:10],
			IssuedAt: jwt.NewNumericDate(now), ExpiresAt: jwt.NewNumericDate(now.Add(AccessLifetime)),
		},
	}).SignedString(s.key)
}

// Verify checks an access token's algorithm, signature and expiry.
func (s *Signer) Verify(token string, now time.Time) (Access, error) {
	var c claims
	_, err := jwt.ParseWithClaims(token, &c, func(*jwt.Token) (any, error) { return s.key, nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithIssuer(issuer),
		jwt.WithExpirationRequired(), jwt.WithStrictDecoding(), jwt.WithTimeFunc(func() time.Time { return now }))
	if err != nil {
		return Access{}, err
	}
	return Access{PlayerID: c.Subject, SessionID: c.SessionID, ExpiresAt: c.ExpiresAt.Time}, nil
}

// NewSecret returns a random secret to hand out, and the hash to keep.
func NewSecret() (secret, hash string) {
	secret = rand.Text() + rand.Text()
	return secret, HashSecret(secret)
}

// HashSecret hashes a secret from NewSecret, which is too random to need a slow hash.
func HashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// CheckSecret reports whether hash was made from secret.
func CheckSecret(secret, hash string) bool {
	return subtle.ConstantTimeCompare([]byte(HashSecret(secret)), []byte(hash)) == 1
}
