package events

import "context"

type memoKey struct{}

// sceneMemo holds the first scene that was read under a context.
type sceneMemo struct{ scene *scene }

// AtOneMoment returns a context under which the views of a tournament share
// one reading of it, so that a page's parts agree and cost one set of queries.
// It is for one goroutine that changes nothing.
func AtOneMoment(ctx context.Context) context.Context {
	return context.WithValue(ctx, memoKey{}, &sceneMemo{})
}

// memoOf returns the context's memo, or else one that nobody will look at again.
func memoOf(ctx context.Context) *sceneMemo {
	if memo, found := ctx.Value(memoKey{}).(*sceneMemo); found {
		return memo
	}
	return &sceneMemo{}
}

// recall returns the scene of a tournament if it has been read.
func (m *sceneMemo) recall(id string) *scene {
	if m.scene == nil || m.scene.row.ID != id {
		return nil
	}
	return m.scene
}

func (m *sceneMemo) keep(sc *scene, err error) (*scene, error) {
	if m.scene == nil && err == nil {
		m.scene = sc
	}
	return sc, err
}
