// Package auth holds what proves who someone is and what they may do:
// password hashes, tokens and scopes. It stores nothing.
package auth

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"

	"golang.org/x/crypto/argon2"
)

const (
	saltBytes = 16
	keyBytes  = 32
	costForm  = "m=%d,t=%d,p=1"
)

// Cost is the work that Argon2id puts into a password.
type Cost struct {
	MemoryKiB, Passes uint32
}

// DefaultCost is the minimum that OWASP recommends: 19 MiB and two passes.
func DefaultCost() Cost { return Cost{MemoryKiB: 19 * 1024, Passes: 2} }

// HashPassword returns a salted Argon2id hash in the PHC string format.
func HashPassword(password string, cost Cost) string {
	salt := make([]byte, saltBytes)
	rand.Read(salt)
	return hashWith(password, salt, cost)
}

// CheckPassword reports whether hash was made from password. The hash carries
// its own cost, so old ones stay valid when the default rises.
func CheckPassword(password, hash string) bool {
	fields := strings.Split(hash, "$")
	if len(fields) != 6 {
		return false
	}
	var cost Cost
	if _, err := fmt.Sscanf(fields[3], costForm, &cost.MemoryKiB, &cost.Passes); err != nil || cost.Passes == 0 {
		return false
	}
	salt, err := base64.RawStdEncoding.DecodeString(fields[4])
	return err == nil && subtle.ConstantTimeCompare([]byte(hashWith(password, salt, cost)), []byte(hash)) == 1
}

func hashWith(password string, salt []byte, cost Cost) string {
	key := argon2.IDKey([]byte(password), salt, cost.Passes, cost.MemoryKiB, 1, keyBytes)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costForm+"$%s$%s",
		argon2.Version, cost.MemoryKiB, cost.Passes, encode(salt), encode(key))
}
