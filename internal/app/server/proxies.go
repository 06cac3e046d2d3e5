package server

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const requestIDHeader = "X-Request-Id"

var requestIDForm = regexp.MustCompile(`^[\w.:=-]{1,64}$`)

// proxies are the networks whose word about a request is believed.
type proxies []netip.Prefix

// ParseProxies reads addresses and networks, such as 127.0.0.1 and 10.0.0.0/8.
func ParseProxies(texts []string) ([]netip.Prefix, error) {
	return ParseNetworks("a trusted proxy", texts)
}

// ParseNetworks reads addresses and networks. Its error calls one of them what.
func ParseNetworks(what string, texts []string) ([]netip.Prefix, error) {
	var networks []netip.Prefix
	for _, text := range texts {
		text = strings.TrimSpace(text)
		if ip, err := netip.ParseAddr(text); err == nil {
			networks = append(networks, netip.PrefixFrom(ip.Unmap(), ip.Unmap().BitLen()))
		} else if network, err := netip.ParsePrefix(text); err == nil {
			networks = append(networks, network)
		} else if text != "" {
			return nil, fmt.Errorf("%s must be like 127.0.0.1 or 10.0.0.0/8, and not %q", what, text)
		}
	}
	return networks, nil
}

// parseAddress reads an address with or without a port. The zero value stands for anything else.
func parseAddress(text string) netip.Addr {
	text = strings.TrimSpace(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap().WithZone("")
	}
	ip, _ := netip.ParseAddr(text)
	return ip.Unmap().WithZone("")
}

func (p proxies) include(ip netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(ip) })
}

func (p proxies) sent(request *http.Request) bool {
	return len(p) > 0 && p.include(parseAddress(request.RemoteAddr))
}

// clientAddress follows X-Forwarded-For back to the first hop that is not a proxy.
// Whatever stands before that one, the client wrote itself. Echo's own extractor
// gives up at a hop with a port, so all who come through such a proxy would share its limits.
func (p proxies) clientAddress(request *http.Request) string {
	client := parseAddress(request.RemoteAddr)
	hops := strings.Split(strings.Join(request.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		earlier := parseAddress(hop)
		if !p.include(client) || !earlier.IsValid() {
			break
		}
		client = earlier
	}
	return client.String()
}

// scheme is the one that the outermost proxy saw, where Echo's extractor takes the innermost.
func (p proxies) scheme(request *http.Request) string {
	outermost, _, _ := strings.Cut(request.Header.Get("X-Forwarded-Proto"), ",")
	if request.TLS != nil || p.sent(request) && strings.EqualFold(strings.TrimSpace(outermost), "https") {
		return "https"
	}
	return "http"
}

// requestID keeps a proxy's id, so that both logs have the same, or else makes one.
func (p proxies) requestID(request *http.Request) string {
	if given := request.Header.Get(requestIDHeader); given != "" && p.sent(request) && requestIDForm.MatchString(given) {
		return given
	}
	return strconv.FormatUint(rand.Uint64()|1<<63, 32)
}
