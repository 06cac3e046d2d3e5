package recovery

import (
	"context"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/storage"
)

const maxTokenLength = 200

var paths = map[storage.LinkPurpose]string{storage.VerifyEmail: VerifyPath, storage.ResetPassword: ResetPath}

// basisOf lets a change of password end every link made before it.
func basisOf(player *storage.Player, purpose storage.LinkPurpose) string {
	if purpose == storage.ResetPassword {
		return auth.HashSecret(player.PasswordHash)
	}
	return ""
}

func newLink(tx *storage.Tx, player *storage.Player, purpose storage.LinkPurpose, life time.Duration) *storage.Link {
	return &storage.Link{
		ID: ids.New(), PlayerID: player.ID, Purpose: purpose, Basis: basisOf(player, purpose), ExpiresAt: tx.Now.Wall.Add(life),
	}
}

// arm gives a link a new secret, and returns its address.
func (s *Service) arm(link *storage.Link) string {
	var secret string
	secret, link.SecretHash = auth.NewSecret()
	return s.publicURL + paths[link.Purpose] + "?token=" + link.ID + "_" + secret
}

// lockLink finds a link, or nil. Its player's lock guards it.
func lockLink(tx *storage.Tx, id string) (*storage.Link, *storage.Player, error) {
	link, err := tx.Link(id)
	if link == nil {
		return nil, nil, err
	}
	player, err := tx.LockPlayer(link.PlayerID)
	if err != nil {
		return nil, nil, err
	}
	link, err = tx.Link(id)
	return link, player, err
}

// Holder returns the username for which a token is good, and does not use it up:
// mail filters open links too.
func (s *Service) Holder(ctx context.Context, purpose storage.LinkPurpose, token string) (string, error) {
	player, err := s.holder(s.DB.Read(ctx), purpose, token)
	if err != nil {
		return "", err
	}
	return player.Handle, nil
}

func (s *Service) holder(r storage.Reader, purpose storage.LinkPurpose, token string) (*storage.Player, error) {
	refusal := fault.Invalid("token", "bad_link")
	if fault.CheckLine("token", token, 1, maxTokenLength) != nil {
		return nil, refusal
	}
	id, secret, _ := strings.Cut(token, "_")
	link, err := r.Link(id)
	if err != nil {
		return nil, err
	}
	if link == nil || link.Purpose != purpose || link.ExpiresAt <= s.DB.Estimate().Wall || !auth.CheckSecret(secret, link.SecretHash) {
		return nil, refusal
	}
	player, err := r.Player(link.PlayerID)
	if err == nil && (player.Kind != storage.Account || link.Basis != basisOf(player, purpose)) {
		return nil, refusal
	}
	return player, err
}

// redeem uses a token up, with every other link of its purpose, and acts for its holder.
func (s *Service) redeem(
	ctx context.Context, purpose storage.LinkPurpose, token string, act func(*storage.Tx, *storage.Player) error,
) error {
	found, err := s.holder(s.DB.Read(ctx), purpose, token)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		if _, err := tx.LockPlayer(found.ID); err != nil {
			return err
		}
		// Of two who present one token together, the second finds it gone.
		player, err := s.holder(tx.Reader, purpose, token)
		if err != nil {
			return err
		}
		if err := tx.DeleteLinks(player.ID, purpose); err != nil {
			return err
		}
		return act(tx, player)
	})
}
