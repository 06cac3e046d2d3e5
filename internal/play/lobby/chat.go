package lobby

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/people/pupils"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/platform/live"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
)

const (
	maxChatLength = 300
	chatShown     = 100
)

var chatRate = limits.Rate{Name: "chat", Burst: 15, Every: 3 * time.Second}

// Chat is a match's chat as one of its two players sees it.
type Chat struct {
	Messages []ChatMessage `json:"messages" doc:"The last 100, oldest first; only the reader's own while muted or blocked."`
	Muted    bool          `json:"muted"`
	Blocked  bool          `json:"blocked" doc:"Whether one player blocks the other, so that neither can write."`
}

// ChatMessage is one line.
type ChatMessage struct {
	ID        string    `json:"id"`
	Author    string    `json:"author"`
	AuthorID  string    `json:"author_id"`
	Text      string    `json:"text"`
	CreatedAt time.Time `json:"created_at"`
}

// chatMatch finds a match in whose chat the actor takes part.
func chatMatch(r storage.Reader, actor auth.Actor, matchID string) (*storage.Match, error) {
	m, err := ownMatch(r, actor, matchID)
	if err != nil {
		return nil, err
	}
	return m, cmp.Or(pupils.CheckChat(r, m), refuseVisitors(r, "no_chat_with_visitors", m.FirstID, m.SecondID))
}

func ownMatch(r storage.Reader, actor auth.Actor, matchID string) (*storage.Match, error) {
	if err := actor.Require(auth.ScopeChat); err != nil {
		return nil, err
	}
	m, err := r.Match(matchID)
	if err == nil && m.SideOf(actor.PlayerID) == "" {
		_, err = r.See(actor, storage.MatchSubject, matchID)
		return nil, cmp.Or(err, error(fault.Forbidden("not_a_player")))
	}
	return m, err
}

// Chat returns a match's chat to one of its players.
func (s *Service) Chat(ctx context.Context, actor auth.Actor, matchID string) (*Chat, error) {
	r := s.DB.Read(ctx)
	m, err := chatMatch(r, actor, matchID)
	if err != nil {
		return nil, err
	}
	return chatFor(r, m, actor.PlayerID)
}

func chatFor(r storage.Reader, m *storage.Match, readerID string) (chat *Chat, err error) {
	chat = &Chat{}
	if chat.Muted, err = r.ChatMuted(m.ID, readerID); err != nil {
		return nil, err
	}
	if chat.Blocked, err = r.EitherBlocks(m.FirstID, m.SecondID); err != nil {
		return nil, err
	}
	onlyOf := ""
	if chat.Muted || chat.Blocked {
		onlyOf = readerID
	}
	chat.Messages, err = ChatLog(r, m, onlyOf)
	return chat, err
}

// ChatLog returns the last messages of a match, oldest first; of one author if an id is given.
func ChatLog(r storage.Reader, m *storage.Match, authorID string) ([]ChatMessage, error) {
	stored, err := r.ChatMessages(m.ID, authorID, paging.Window{Size: chatShown - 1})
	if err != nil || len(stored) == 0 {
		return []ChatMessage{}, err
	}
	cards, err := players.Cards(r, m.FirstID, m.SecondID)
	var messages []ChatMessage
	for _, line := range slices.Backward(stored) {
		messages = append(messages, ChatMessage{
			ID: line.ID, Author: cards[line.AuthorID].Username, AuthorID: line.AuthorID,
			Text: line.Text, CreatedAt: line.CreatedAt.Time(),
		})
	}
	return messages, err
}

// changeChat runs a player's change to a match's chat, and returns the chat after it.
func (s *Service) changeChat(
	ctx context.Context, actor auth.Actor, matchID string, change func(*storage.Tx, *storage.Match) error,
) (*Chat, error) {
	err := s.DB.Write(ctx, func(tx *storage.Tx) error {
		m, err := chatMatch(tx.Reader, actor, matchID)
		if err != nil {
			return err
		}
		// Its tournament may be on its way out.
		if _, err := tx.LockMatch(m.ID); err != nil {
			return err
		}
		s.announceChat(tx, m.ID, m.FirstID, m.SecondID)
		return change(tx, m)
	})
	if err != nil {
		return nil, err
	}
	return s.Chat(ctx, actor, matchID)
}

// Say adds a line to a match's chat.
func (s *Service) Say(ctx context.Context, actor auth.Actor, matchID, text string) (*Chat, error) {
	return s.changeChat(ctx, actor, matchID, func(tx *storage.Tx, m *storage.Match) error {
		if err := fault.CheckLine("text", text, 1, maxChatLength); err != nil {
			return err
		}
		blocked, err := tx.EitherBlocks(m.FirstID, m.SecondID)
		if err != nil {
			return err
		}
		if blocked {
			return fault.Forbidden("chat_blocked")
		}
		if err := s.Limits.Take(tx, chatRate, actor.PlayerID); err != nil {
			return err
		}
		return tx.Insert(&storage.ChatMessage{
			ID: ids.New(), MatchID: m.ID, AuthorID: actor.PlayerID, Text: strings.TrimSpace(text), CreatedAt: tx.Now.Wall,
		})
	})
}

// MuteChat hides or shows the opponent's lines, for the actor alone.
func (s *Service) MuteChat(ctx context.Context, actor auth.Actor, matchID string, muted bool) (*Chat, error) {
	return s.changeChat(ctx, actor, matchID, func(tx *storage.Tx, m *storage.Match) error {
		return tx.SetPresent(&storage.ChatMute{MatchID: m.ID, PlayerID: actor.PlayerID}, muted)
	})
}

// Each player has their own view of a chat, under the key MATCH/PLAYER.
func (s *Service) announceChat(tx *storage.Tx, matchID string, playerIDs ...string) {
	for _, playerID := range playerIDs {
		s.Hub.ChangedBy(tx, core.ChatTopic, matchID+"/"+playerID)
	}
}

func (s *Service) authoriseChat(ctx context.Context, actor auth.Actor, matchID string) (string, error) {
	_, err := chatMatch(s.DB.Read(ctx), actor, matchID)
	return matchID + "/" + actor.PlayerID, err
}

func (s *Service) chatSnapshot(ctx context.Context, key string) (live.Snapshot, error) {
	matchID, playerID, _ := strings.Cut(key, "/")
	r := s.DB.Read(ctx)
	m, err := r.Match(matchID)
	if err != nil {
		return live.Snapshot{}, err
	}
	chat, err := chatFor(r, m, playerID)
	return live.Snapshot{Data: chat}, err
}
