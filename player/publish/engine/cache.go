//go:build !prebuilt

package engine

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"tilery/internal/safefile"
)

// cacheVersion must change whenever this package builds a different [Engine] from the same source.
const cacheVersion = 1

// maxCachedEngines is how many builds the cache keeps, for users who switch between versions.
const maxCachedEngines = 4

// loadOrBuild is [Load] for the module in source.
func loadOrBuild(ctx context.Context, source fs.FS, cacheDirectory string, onBuildStart func()) (*Engine, error) {
	key, err := computeCacheKey(source)
	if err != nil {
		return nil, err
	}
	cachePath := filepath.Join(cacheDirectory, "engine-"+key+".gob")
	data, _ := os.ReadFile(cachePath) // a missing or damaged entry does not decode, and is built again
	if cached, err := decodeEngine(data); err == nil {
		return cached, nil
	}
	onBuildStart()
	built, err := buildEngine(ctx, source)
	if err != nil {
		return nil, err
	}
	_ = storeEngine(built, cachePath) // without a cache, the next export builds again
	return built, nil
}

// computeCacheKey returns a hash of everything that determines the result of buildEngine.
func computeCacheKey(source fs.FS) (string, error) {
	hash := sha256.New()
	fmt.Fprintln(hash, cacheVersion, runtime.Version(), listBuildFlags())
	err := walkSource(source, func(name string, data []byte) error {
		fmt.Fprintln(hash, name, len(data))
		hash.Write(data)
		return nil
	})
	return fmt.Sprintf("%.12x", hash.Sum(nil)), err
}

// storeEngine writes built to cachePath, and removes the oldest entries above the limit.
func storeEngine(built *Engine, cachePath string) error {
	data, err := built.Encode()
	if err != nil {
		return err
	}
	directory := filepath.Dir(cachePath)
	if err := os.MkdirAll(directory, 0o700); err != nil {
		return err
	}
	if err := safefile.Write(cachePath, data); err != nil {
		return err
	}
	names, err := fs.Glob(os.DirFS(directory), "engine-*.gob")
	if err != nil {
		return err
	}
	readModTime := func(name string) time.Time {
		info, err := os.Stat(filepath.Join(directory, name))
		if err != nil {
			return time.Time{}
		}
		return info.ModTime()
	}
	slices.SortFunc(names, func(a, b string) int { return readModTime(b).Compare(readModTime(a)) })
	for _, name := range names[min(len(names), maxCachedEngines):] {
		if err := os.Remove(filepath.Join(directory, name)); err != nil {
			return err
		}
	}
	return nil
}
