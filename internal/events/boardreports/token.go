package boardreports

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"

	"github.com/damiera/damiera/internal/storage"
)

// signatureBytes keeps a card's QR code small.
const signatureBytes = 10

// tokenOf names a match and signs it. A board that is paired again has another match, and so another token.
func tokenOf(row *storage.Tournament, matchID string) string {
	signer := hmac.New(sha256.New, []byte(row.CardKey))
	signer.Write([]byte(matchID))
	return matchID + "-" + hex.EncodeToString(signer.Sum(nil)[:signatureBytes])
}

// Path is the address on a board's card. Only organisers may be shown it.
func Path(row *storage.Tournament, matchID string) string { return "/r/" + tokenOf(row, matchID) }
