// Package seams tests that a variant or a format is added in one place.
package seams

import (
	"testing"

	"github.com/damiera/damiera/internal/testkit/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }
