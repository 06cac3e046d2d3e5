// Package release says which version of Damiera this is.
package release

import "runtime/debug"

// stamp is set by the linker, where the build has no repository to ask.
var stamp string

// Version is the release's tag, a pseudo-version for another commit, or "devel".
func Version() string {
	if stamp != "" {
		return stamp
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
