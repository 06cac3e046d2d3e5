package server

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"testing"
)

func TestOnlyConfiguredProxiesAreBelieved(t *testing.T) {
	networks, err := ParseProxies([]string{"10.0.0.0/8", " ::1", ""})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		trusted        proxies
		peer           string
		forwarded      []string
		client, scheme string
	}{
		{nil, "127.0.0.1:1", []string{"192.0.2.1"}, "127.0.0.1", "http"},
		{networks, "192.168.0.1:1", []string{"192.0.2.1"}, "192.168.0.1", "http"},
		{networks, "10.0.0.1:1", nil, "10.0.0.1", "https"},
		{networks, "10.0.0.1:1", []string{"192.0.2.1"}, "192.0.2.1", "https"},
		{networks, "[::1]:1", []string{"198.51.100.9, 192.0.2.1:55", "10.0.0.2"}, "192.0.2.1", "https"},
		{networks, "[::ffff:10.0.0.1]:1", []string{"10.9.9.9, 2001:db8::1"}, "2001:db8::1", "https"},
		{networks, "10.0.0.1:1", []string{"192.0.2.1, unknown"}, "10.0.0.1", "https"},
	} {
		request := &http.Request{RemoteAddr: c.peer, Header: http.Header{
			"X-Forwarded-For": c.forwarded, "X-Forwarded-Proto": {"https"}, "X-Real-Ip": {"203.0.113.1"}, requestIDHeader: {"given"},
		}}
		client, scheme, id := c.trusted.clientAddress(request), c.trusted.scheme(request), c.trusted.requestID(request)
		if client != c.client || scheme != c.scheme || (id == "given") != (c.scheme == "https") {
			t.Errorf("from %s for %q: client %s, scheme %s, id %s", c.peer, c.forwarded, client, scheme, id)
		}
	}
}

func TestTheSchemeIsTheOneThatTheOutermostProxySaw(t *testing.T) {
	trusted := proxies{netip.MustParsePrefix("10.0.0.0/8")}
	for forwarded, want := range map[string]string{"HTTPS, http": "https", "http, https": "http", "": "http"} {
		request := &http.Request{RemoteAddr: "10.0.0.1:1", Header: http.Header{
			"X-Forwarded-Proto": {forwarded}, "X-Forwarded-Ssl": {"on"},
		}}
		if got := trusted.scheme(request); got != want {
			t.Errorf("%q gave %s", forwarded, got)
		}
	}
}

func TestTheLocalNetworkIsOfferedOnlyWhenItIsServed(t *testing.T) {
	own := []net.Addr{
		&net.IPNet{IP: net.IPv4(127, 0, 0, 1)}, &net.IPNet{IP: net.IPv4(169, 254, 0, 7)},
		&net.IPNet{IP: net.ParseIP("fe80::1")}, &net.IPNet{IP: net.IPv4(192, 168, 1, 20)},
	}
	local, network := addresses(&net.TCPAddr{IP: net.IPv6unspecified, Port: 8080}, own)
	if local != "http://127.0.0.1:8080" || !slices.Equal(network, []string{"http://192.168.1.20:8080"}) {
		t.Errorf("on every interface: %s and %v", local, network)
	}
	if local, network = addresses(&net.TCPAddr{IP: net.IPv6loopback, Port: 80}, own); local != "http://[::1]:80" || network != nil {
		t.Errorf("on loopback: %s and %v", local, network)
	}
}
