package api

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/platform/wire"
)

const (
	maxSocketsPerPlayer  = 30
	maxSocketsPerNetwork = 500
	// recheckEvery bounds how long a revocation whose hint was lost leaves a socket open.
	recheckEvery = 10 * time.Second

	statusSessionEnded wire.Status = 4401
)

// sockets are the open sockets of this process.
type sockets struct {
	*app.App

	mu sync.Mutex
	// byOwner is keyed by player id or, for strangers, by network.
	byOwner  map[string][]*socket
	stopping bool
	open     sync.WaitGroup
}

func newSockets(a *app.App) *sockets {
	all := &sockets{App: a, byOwner: map[string][]*socket{}}
	a.Every("recheck sockets", recheckEvery, func(ctx context.Context) error { return all.recheck(ctx, all.of("")) })
	a.Accounts.OnRevoke(func(playerID string) {
		if owned := all.of(playerID); len(owned) > 0 {
			go func() { a.Report("recheck sockets", all.recheck(context.Background(), owned)) }()
		}
	})
	a.DB.OnRewind(func() { all.askToReconnect("the database may have gone back") })
	a.Go(all.closeAtStop)
	return all
}

func (all *sockets) serve(c echo.Context) error {
	request := c.Request()
	actor, err := all.identify(request)
	if err != nil {
		return WriteProblem(c, err)
	}
	owner, most := actor.PlayerID, maxSocketsPerPlayer
	if !actor.Known() {
		owner, most = limits.Network(c.RealIP()), maxSocketsPerNetwork
	}
	if err := all.Limits.Quota("sockets", len(all.of(owner)), most); err != nil {
		return WriteProblem(c, err)
	}
	line := wire.Accept(c)
	if line == nil {
		return nil
	}
	sock := newSocket(all.App, line, actor, i18n.Match(c.QueryParam("lang"), request.Header.Get("Accept-Language")))
	if !all.add(owner, sock) {
		sock.Close(wire.ServiceRestart, "the server is stopping")
		return nil
	}
	// The handler returns, so that the socket keeps neither its stack nor its request.
	sock.listen(func() { all.remove(owner, sock) })
	return nil
}

// identify checks the page's origin, and finds who is connecting. Anyone may watch.
func (all *sockets) identify(request *http.Request) (auth.Actor, error) {
	if origin := request.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, all.Config.PublicURL) {
		if page, err := url.Parse(origin); err != nil || !strings.EqualFold(page.Host, request.Host) {
			return auth.Actor{}, fault.Forbidden("wrong_origin")
		}
	}
	// A browser cannot leave its cookie out of a socket's request.
	if request.URL.Query().Get("as") == "stranger" {
		return auth.Actor{}, nil
	}
	if token, given := bearerToken(request); given {
		return all.Accounts.Authenticate(request.Context(), token)
	}
	return cookieActor(all.App, request)
}

func (all *sockets) add(owner string, sock *socket) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.stopping {
		return false
	}
	all.byOwner[owner] = append(all.byOwner[owner], sock)
	all.open.Add(1)
	return true
}

func (all *sockets) remove(owner string, sock *socket) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.byOwner[owner] = slices.DeleteFunc(all.byOwner[owner], func(other *socket) bool { return other == sock })
	if len(all.byOwner[owner]) == 0 {
		delete(all.byOwner, owner)
	}
	all.open.Done()
}

// of returns the sockets of one owner, or all for "".
func (all *sockets) of(owner string) (found []*socket) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if owner != "" {
		return slices.Clone(all.byOwner[owner])
	}
	for _, owned := range all.byOwner {
		found = append(found, owned...)
	}
	return found
}

// recheck closes the sockets whose session has ended or whose player is suspended.
func (all *sockets) recheck(ctx context.Context, socks []*socket) error {
	socks = slices.DeleteFunc(socks, func(sock *socket) bool { return !sock.client.Actor.Known() })
	sessionIDs := make([]string, len(socks))
	for i, sock := range socks {
		sessionIDs[i] = sock.client.Actor.SessionID
	}
	valid, err := all.DB.Read(ctx).ValidSessions(sessionIDs)
	if err != nil {
		return err
	}
	slices.Sort(valid)
	for _, sock := range socks {
		if _, found := slices.BinarySearch(valid, sock.client.Actor.SessionID); !found {
			sock.Close(statusSessionEnded, "the session has ended")
		}
	}
	return nil
}

func (all *sockets) closeAtStop(ctx context.Context) {
	<-ctx.Done()
	all.mu.Lock()
	all.stopping = true
	all.mu.Unlock()
	all.askToReconnect("the server is stopping")
	all.open.Wait()
}

func (all *sockets) askToReconnect(reason string) {
	for _, sock := range all.of("") {
		sock.Close(wire.ServiceRestart, reason)
	}
}
