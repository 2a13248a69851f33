//go:build !prebuilt

package engine

import (
	"context"

	"tilery"
)

// Load returns the engine for this binary's source. If cacheDirectory does not have it, Load
// calls onBuildStart, compiles it, which takes up to a minute, and stores it there.
func Load(ctx context.Context, cacheDirectory string, onBuildStart func()) (*Engine, error) {
	return loadOrBuild(ctx, tilery.EngineSource, cacheDirectory, onBuildStart)
}
