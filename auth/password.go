// Package auth holds what proves who someone is and what they may do:
// password hashes, tokens and scopes. It stores nothing.
package auth

import "github.com/alexedwards/argon2id"

const (
	saltBytes = 16
	keyBytes  = 32
	lanes     = 1
)

// Cost is the work that Argon2id puts into a password.
type Cost struct {
	MemoryKiB, Passes uint32
}

// DefaultCost is the minimum that OWASP recommends: 19 MiB and two passes.
func DefaultCost() Cost { return Cost{MemoryKiB: 19 * 1024, Passes: 2} }

// HashPassword returns a salted Argon2id hash in the PHC string format.
func HashPassword(password string, cost Cost) string {
	// It could fail only with crypto/rand, which does not.
	hash, _ := argon2id.CreateHash(password, &argon2id.Params{
		Memory: cost.MemoryKiB, Iterations: cost.Passes, Parallelism: lanes, SaltLength: saltBytes, KeyLength: keyBytes,
	})
	return hash
}

// CheckPassword reports whether hash was made from password. The hash carries
// its own cost, so old ones stay valid when the default rises.
func CheckPassword(password, hash string) bool {
	// The library would panic on a zero, and compare a key however short.
	params, _, _, err := argon2id.DecodeHash(hash)
	if err != nil || params.Iterations == 0 || params.Parallelism != lanes || params.KeyLength != keyBytes {
		return false
	}
	right, err := argon2id.ComparePasswordAndHash(password, hash)
	return err == nil && right
}
