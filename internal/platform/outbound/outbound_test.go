package outbound

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
)

// These tests call the guard as a function, and dial nothing.

func wantVerdict(t *testing.T, guard Guard, allowed bool, addresses string) {
	t.Helper()
	for address := range strings.FieldsSeq(addresses) {
		err := guard.control("tcp", net.JoinHostPort(address, "443"), nil)
		if allowed && err != nil || !allowed && !errors.Is(err, ErrRefused) {
			t.Errorf("%s: %v, want allowed = %v", address, err, allowed)
		}
	}
}

func TestOnlyPublicAddressesAreAllowed(t *testing.T) {
	wantVerdict(t, Guard{}, true, `9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0
		223.255.255.255 2001:200::1 2a00::1 ::ffff:11.0.0.0 64:ff9b::11.0.0.0`)
	wantVerdict(t, Guard{}, false, `0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.0 100.127.255.255 127.0.0.1 127.255.0.9 169.254.0.1
		172.16.0.0 172.31.255.255 192.0.0.8 192.0.2.1 192.88.99.1 192.168.1.1 198.19.0.1 198.51.100.1 203.0.113.1
		224.0.0.1 240.0.0.1 255.255.255.255
		:: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::ffff:0:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 100::1
		2001::1 2001:db8::1 2001:db8::1%eth0 2002:7f00:1:: 3fff::1 fc00::1 fd12::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1
		localhost 2130706433 0177.0.0.1`)
}

func TestTheOperatorOpensOnlyTheNetworksNamed(t *testing.T) {
	guard := Guard{Allowed: []netip.Prefix{netip.MustParsePrefix("192.168.1.0/24"), netip.MustParsePrefix("fd12::/16")}}
	wantVerdict(t, guard, true, "192.168.1.7 ::ffff:192.168.1.7 fd12::1 11.0.0.0")
	wantVerdict(t, guard, false, "192.168.2.7 127.0.0.1 fd13::1")
}

func TestTheClientAsksForNoProxy(t *testing.T) {
	if (Guard{}).Client().Transport.(*http.Transport).Proxy != nil {
		t.Error("a proxy would dial past the guard")
	}
}
