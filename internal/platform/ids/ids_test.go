package ids

import "testing"

func TestIDsRise(t *testing.T) {
	previous := New()
	for range 50_000 {
		id := New()
		if id <= previous {
			t.Fatalf("%s came after %s", id, previous)
		}
		previous = id
	}
}
