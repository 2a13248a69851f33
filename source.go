// Package tilery holds the source of the game page's engine, so that a binary from `go install`
// can compile it to WebAssembly. It is at the module's root because go:embed cannot ascend.
//
// Only package player/publish/engine may import it.
package tilery

import "embed"

// EngineSource has the files that a build of ./cmd/tilery-web needs, among others: the patterns are
// broad, so that a new package seldom needs one. It omits the built-in packs, so that a page carries
// no other game and no solution.
//
//go:embed go.mod go.sum LICENSE cmd/tilery-web/*.go player/*.go player/web/*.go
//go:embed script/*.go script/*/*.go script/internal/*/*.go game/*.go game/*/*.go
//go:embed tilemap/*.go tilemap/*/*.go internal/*/*.go
//go:embed maps/maps.go maps/tilesets rules/rules.go rules/*.lua rules/lib
var EngineSource embed.FS
