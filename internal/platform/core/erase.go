package core

import "github.com/damiera/damiera/internal/storage"

// Eraser removes what one service's tables keep about a player. It may be called again.
type Eraser func(tx *storage.Tx, playerID string) error

// OnErase adds an eraser to the transaction that deletes an account.
func (c *Core) OnErase(eraser Eraser) { c.erasers = append(c.erasers, eraser) }

// ErasePersonalData has every service erase what it keeps about a player.
func (c *Core) ErasePersonalData(tx *storage.Tx, playerID string) error {
	for _, erase := range c.erasers {
		if err := erase(tx, playerID); err != nil {
			return err
		}
	}
	return tx.ErasePersonalData(playerID, "notices")
}
