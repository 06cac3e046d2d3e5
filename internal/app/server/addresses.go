package server

import (
	"errors"
	"net"
	"net/url"
	"strings"

	"golang.org/x/net/idna"
)

var defaultPorts = map[string]string{"http": ":80", "https": ":443"}

// ParsePublicURL checks the address that players use, and returns it as a browser
// writes it in an Origin header: in small ASCII letters, without a final slash or a default port.
func ParsePublicURL(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	address, err := url.Parse(text)
	if err == nil && (address.Scheme == "http" || address.Scheme == "https") && address.Host != "" {
		if origin := address.Scheme + "://" + address.Host; strings.EqualFold(origin, strings.TrimSuffix(text, "/")) {
			port := strings.TrimPrefix(address.Host, strings.TrimSuffix(address.Host, ":"+address.Port()))
			name, err := idna.ToASCII(strings.ToLower(strings.TrimSuffix(address.Host, port)))
			return address.Scheme + "://" + name + strings.TrimSuffix(port, defaultPorts[address.Scheme]), err
		}
	}
	return "", errors.New("the public URL must be like https://dama.example.org, with no path or password")
}

// Addresses returns where a listener can be reached from this machine and,
// if it listens on every interface, from the local network.
func Addresses(listening *net.TCPAddr) (local string, network []string) {
	// Without the list, the server still works.
	own, _ := net.InterfaceAddrs()
	return addresses(listening, own)
}

func addresses(listening *net.TCPAddr, own []net.Addr) (local string, network []string) {
	at := func(ip net.IP) string { return "http://" + (&net.TCPAddr{IP: ip, Port: listening.Port}).String() }
	if !listening.IP.IsUnspecified() {
		return at(listening.IP), nil
	}
	for _, address := range own {
		if subnet, ok := address.(*net.IPNet); ok && subnet.IP.To4() != nil && subnet.IP.IsGlobalUnicast() {
			network = append(network, at(subnet.IP))
		}
	}
	return at(net.IPv4(127, 0, 0, 1)), network
}
