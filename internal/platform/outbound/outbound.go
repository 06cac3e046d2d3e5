// Package outbound calls addresses that users have chosen, and keeps those calls
// out of the server's own networks.
package outbound

import (
	"cmp"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	// Timeout bounds a whole call, from the name's lookup to the last byte read.
	Timeout        = 15 * time.Second
	maxHeaderBytes = 32 << 10
)

// Why an address is not called.
var (
	// ErrRefused is the cause of a call that the guard has stopped.
	ErrRefused     = errors.New("the address is not a public one")
	ErrUnreadable  = errors.New("the address is not a whole web address")
	ErrCredentials = errors.New("the address holds a username or a password")
)

var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	// nat64 addresses end in the IPv4 address that they reach.
	nat64 = netip.MustParsePrefix("64:ff9b::/96")
	// special is what IANA sets aside in IPv4, and within globalIPv6.
	special = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),        // this host
		netip.MustParsePrefix("10.0.0.0/8"),       // private
		netip.MustParsePrefix("100.64.0.0/10"),    // carriers' NAT
		netip.MustParsePrefix("127.0.0.0/8"),      // loopback
		netip.MustParsePrefix("168.63.129.16/32"), // not IANA's: Azure serves each machine's own services here
		netip.MustParsePrefix("169.254.0.0/16"),   // link-local
		netip.MustParsePrefix("172.16.0.0/12"),    // private
		netip.MustParsePrefix("192.0.0.0/24"),     // protocols
		netip.MustParsePrefix("192.0.2.0/24"),     // documentation
		netip.MustParsePrefix("192.88.99.0/24"),   // 6to4 relays
		netip.MustParsePrefix("192.168.0.0/16"),   // private
		netip.MustParsePrefix("198.18.0.0/15"),    // benchmarks
		netip.MustParsePrefix("198.51.100.0/24"),  // documentation
		netip.MustParsePrefix("203.0.113.0/24"),   // documentation
		netip.MustParsePrefix("224.0.0.0/3"),      // multicast, reserved and broadcast
		netip.MustParsePrefix("2001::/23"),        // protocols, Teredo among them
		netip.MustParsePrefix("2001:db8::/32"),    // documentation
		netip.MustParsePrefix("2002::/16"),        // 6to4
		netip.MustParsePrefix("3fff::/20"),        // documentation
	}
)

// Guard decides which addresses may be called. The zero value allows public ones only.
type Guard struct {
	// Allowed are further networks that the operator opens.
	Allowed []netip.Prefix
}

// Allows reports whether an address may be called.
func (g Guard) Allows(address netip.Addr) bool {
	address = address.WithZone("").Unmap()
	if nat64.Contains(address) {
		address = netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	holds := func(network netip.Prefix) bool { return network.Contains(address) }
	return slices.ContainsFunc(g.Allowed, holds) ||
		(address.Is4() || globalIPv6.Contains(address)) && !slices.ContainsFunc(special, holds)
}

// Check refuses, with one of the errors above, a URL that could never be called. It is
// only a courtesy: every address is judged as it is dialled.
func (g Guard) Check(address string) error {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Hostname() == "" || strings.Contains(address, " ") {
		return ErrUnreadable
	}
	if port, err := strconv.ParseUint(cmp.Or(u.Port(), "443"), 10, 16); err != nil || port == 0 {
		return ErrUnreadable
	}
	if u.User != nil {
		return ErrCredentials
	}
	if ip, err := netip.ParseAddr(u.Hostname()); err == nil && !g.Allows(ip) {
		return ErrRefused
	}
	return nil
}

// control sees the very address that is about to be dialled, so a name cannot change its meaning after the check.
func (g Guard) control(_, address string, _ syscall.RawConn) error {
	if to, err := netip.ParseAddrPort(address); err != nil || !g.Allows(to.Addr()) {
		return ErrRefused
	}
	return nil
}

// Client returns a client that dials only what the guard allows, uses no proxy and
// follows no redirect. Its caller bounds what it reads of a body.
func (g Guard) Client() *http.Client {
	return &http.Client{
		Timeout:       Timeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DialContext:            (&net.Dialer{Timeout: Timeout, Control: g.control}).DialContext,
			TLSHandshakeTimeout:    Timeout,
			MaxResponseHeaderBytes: maxHeaderBytes,
			DisableCompression:     true,
			MaxIdleConns:           32,
			IdleConnTimeout:        30 * time.Second,
		},
	}
}
