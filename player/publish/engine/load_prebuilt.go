//go:build prebuilt

package engine

import (
	"context"
	_ "embed"
)

// prebuiltEngine is the output of ./prebuild, which .ci/release runs.
//
//go:embed prebuilt.gob
var prebuiltEngine []byte

// Load returns the engine that the binary embeds. It has no use for the arguments of the other Load.
func Load(context.Context, string, func()) (*Engine, error) { return decodeEngine(prebuiltEngine) }
