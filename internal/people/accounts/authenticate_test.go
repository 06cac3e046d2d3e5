package accounts

import (
	"testing"

	"github.com/damiera/damiera/auth"
)

func TestARevocationAlsoForgetsTheChecksUnderWay(t *testing.T) {
	for name, c := range map[string]struct {
		revoke     func(*verifiedCache)
		othersStay bool
	}{
		"of a player": {func(cache *verifiedCache) { cache.forgetPlayer("one") }, true},
		"of everyone": {(*verifiedCache).forgetAll, false},
	} {
		cache := newVerifiedCache()
		begin := func(text, playerID string) (finish func()) {
			_, generation := cache.get(presented{text: text})
			return func() { cache.put(presented{text: text}, verified{actor: auth.Actor{PlayerID: playerID}}, generation) }
		}
		begin("checked", "one")()
		begin("another's", "two")()
		finish := begin("under way", "one")
		c.revoke(cache)
		finish()
		begin("later", "one")()
		for text, want := range map[string]bool{"checked": false, "under way": false, "another's": c.othersStay, "later": true} {
			if entry, _ := cache.get(presented{text: text}); entry.actor.SignedIn() != want {
				t.Errorf("after a revocation %s, %q is kept: %v", name, text, !want)
			}
		}
	}
}
