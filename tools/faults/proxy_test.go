package faults

import (
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// proxy forwards TCP on loopback, to each of its targets in turn, and can cut or freeze every connection.
type proxy struct {
	address string
	targets []string
	turn    atomic.Int64
	// intercept, if set, sees what clients send. When it returns true, that is never delivered.
	intercept atomic.Pointer[func([]byte) bool]
	// frozen, while it is locked, holds up all bytes both ways. Connections are still accepted, as by a stopped process.
	frozen sync.RWMutex

	mu    sync.Mutex
	conns map[net.Conn]bool
}

func startProxy(t *testing.T, targets ...string) *proxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	p := &proxy{address: listener.Addr().String(), targets: targets, conns: map[net.Conn]bool{}}
	t.Cleanup(func() {
		listener.Close()
		p.cut()
	})
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go p.forward(client)
		}
	}()
	return p
}

func (p *proxy) forward(client net.Conn) {
	defer client.Close()
	first := int(p.turn.Add(1))
	for i := range p.targets {
		server, err := net.Dial("tcp", p.targets[(first+i)%len(p.targets)])
		if err != nil {
			continue
		}
		p.mu.Lock()
		p.conns[client] = true
		p.mu.Unlock()
		go p.copy(client, server, false)
		p.copy(server, client, true)
		return
	}
}

func (p *proxy) copy(to, from net.Conn, fromClient bool) {
	defer to.Close()
	defer from.Close()
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if intercept := p.intercept.Load(); err != nil || fromClient && intercept != nil && (*intercept)(buffer[:n]) {
			return
		}
		p.frozen.RLock()
		p.frozen.RUnlock() //nolint:staticcheck // It is a gate.
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}

func (p *proxy) freeze() (thaw func()) {
	p.frozen.Lock()
	return sync.OnceFunc(p.frozen.Unlock)
}

func (p *proxy) cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for conn := range p.conns {
		conn.Close()
	}
	clear(p.conns)
}
