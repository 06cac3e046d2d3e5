package storage_test

import (
	"errors"
	"testing"

	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/coretest"
)

func TestWhatATransactionSawIsKeptOnlyAfterItsCommit(t *testing.T) {
	coretest.Each(t, func(t *testing.T, p *coretest.Process) {
		for _, outcome := range []error{nil, errors.New("undone")} {
			kept := false
			err := p.DB.Write(t.Context(), func(tx *storage.Tx) error {
				if tx.WhenCommitted(func() { kept = true }); kept {
					t.Error("it was kept before the commit")
				}
				return outcome
			})
			if !errors.Is(err, outcome) || kept != (outcome == nil) {
				t.Errorf("a change that returned %v gave %v; kept: %v", outcome, err, kept)
			}
		}
	})
}
