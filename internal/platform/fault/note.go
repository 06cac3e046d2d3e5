package fault

import "context"

type noteKey struct{}

// Noting returns a context in which Note sets *noted.
func Noting(ctx context.Context, noted **Error) context.Context {
	return context.WithValue(ctx, noteKey{}, noted)
}

// Note keeps the error with which a request was answered, for the server's log.
func Note(ctx context.Context, failure *Error) {
	if noted, ok := ctx.Value(noteKey{}).(**Error); ok {
		*noted = failure
	}
}
