package roundpages_test

import (
	"testing"

	"github.com/damiera/damiera/internal/testkit/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }
