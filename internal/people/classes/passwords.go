package classes

import (
	"context"
	"crypto/rand"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
)

// Each password costs a hash, so each is counted.
var (
	newAccounts  = limits.Rate{Name: "pupil", Burst: 300, Every: time.Minute}
	newPasswords = limits.Rate{Name: "pupil-password", Burst: 300, Every: 10 * time.Second}
)

// Slip is what a pupil needs to log in. Its password can never be shown again.
type Slip struct {
	Pupil
	Password string `json:"password"`
}

// A secret is a password with its hash.
type secret struct{ password, hash string }

func pick[T any](from []T) T {
	at, _ := rand.Int(rand.Reader, big.NewInt(int64(len(from)))) // That reader does not fail.
	return from[at.Int64()]
}

// digits has no 0 or 1, which a child takes for letters.
func digits(count int) string {
	text := make([]byte, count)
	for i := range text {
		text[i] = pick([]byte("23456789"))
	}
	return string(text)
}

// easyWords are short, and need no capital or accent.
func easyWords(lang i18n.Language) []string { return strings.Fields(lang.T("classes.easy_words")) }

// newPassword is three words of at least 128, and two digits: one in 134 million.
func newPassword(lang i18n.Language) string {
	easy := easyWords(lang)
	return strings.Join([]string{pick(easy), pick(easy), pick(easy), digits(2)}, "-")
}

// newUsername is a word and some digits. The word is no part of the pupil's name, even by chance.
func newUsername(lang i18n.Language, name string, length int) string {
	unlike := slices.DeleteFunc(easyWords(lang), func(word string) bool { return strings.Contains(words.Fold(name), word) })
	return pick(unlike) + digits(length)
}

// newSecrets is slow, and so is called outside any transaction.
func (s *Service) newSecrets(ctx context.Context, actor auth.Actor, rate limits.Rate, lang i18n.Language, count int) ([]secret, error) {
	err := s.DB.Write(ctx, func(tx *storage.Tx) (err error) {
		for i := 0; err == nil && i < count; i++ {
			err = s.Limits.Take(tx, rate, actor.PlayerID)
		}
		return err
	})
	secrets := make([]secret, count)
	for i := 0; err == nil && i < count; i++ {
		secrets[i].password = newPassword(lang)
		secrets[i].hash, err = s.accounts.HashPassword(ctx, "password", secrets[i].password)
	}
	return secrets, err
}

// ResetPasswords gives pupils new passwords, in words of a language, and ends their sessions.
func (s *Service) ResetPasswords(ctx context.Context, actor auth.Actor, clubID string, chosen Selection, lang i18n.Language) ([]Slip, error) {
	pupils, err := chosen.find(s.DB.Read(ctx), actor, clubID)
	if err != nil {
		return nil, err
	}
	secrets, err := s.newSecrets(ctx, actor, newPasswords, lang, len(pupils))
	if err != nil {
		return nil, err
	}
	slips, playerIDs := make([]Slip, len(pupils)), make([]string, len(pupils))
	for i, pupil := range pupils {
		slips[i], playerIDs[i] = Slip{pupil, secrets[i].password}, pupil.ID
	}
	return slips, s.DB.Write(ctx, func(tx *storage.Tx) error {
		if err := tx.LockPlayers(playerIDs...); err != nil {
			return err
		}
		for i, id := range playerIDs {
			player, err := players.LockAccount(tx, id)
			if err != nil {
				return err
			}
			if err := s.accounts.ResetPassword(tx, player, secrets[i].hash); err != nil {
				return err
			}
		}
		return nil
	})
}
