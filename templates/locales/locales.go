// Package locales embeds the translations: a folder for each language, and in
// it a flat TOML file for each area of the product.
package locales

import "embed"

// Files holds LANGUAGE/AREA.toml.
//
//go:embed en it
var Files embed.FS
