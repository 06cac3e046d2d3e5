// Package templates embeds the pages, their shared parts, and the styles,
// scripts and images that they load.
package templates

import "embed"

// Files holds pages/NAME.html, partials/*.html and static/.
//
//go:embed pages partials static
var Files embed.FS
