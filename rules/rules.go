// Package rules embeds the built-in rulesets. Each is plain Lua on the public API.
package rules

import "embed"

// FS holds NAME.lua for each built-in ruleset, and in lib the modules that they require.
//
//go:embed *.lua lib/*.lua
var FS embed.FS
