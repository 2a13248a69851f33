//go:build !prebuilt

package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const mainPackage = "./cmd/tilery-web"

// listBuildFlags returns the flags of `go build`. With them, a build depends only on the source and the toolchain.
func listBuildFlags() []string {
	flags := []string{"-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l"}
	// Without inlining, the module compresses to a tenth less. It stays on where turns spend their time.
	for _, pattern := range []string{"runtime", "internal/...", "math/...", "github.com/yuin/gopher-lua", "tilery/script/internal/...", "tilery/tilemap"} {
		flags = append(flags, "-gcflags="+pattern+"=")
	}
	return flags
}

// buildEngine compiles the module in source with the go command on the PATH.
func buildEngine(ctx context.Context, source fs.FS) (*Engine, error) {
	directory, err := os.MkdirTemp("", "tilery-engine-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(directory)
	if err := extractSource(source, directory); err != nil {
		return nil, err
	}
	const moduleName = "engine.wasm"
	if _, err := runGo(ctx, directory, slices.Concat([]string{"build", "-o", moduleName}, listBuildFlags(), []string{mainPackage})...); err != nil {
		return nil, err
	}
	module, err := os.ReadFile(filepath.Join(directory, moduleName))
	if err != nil {
		return nil, err
	}
	module, err = mergeDataSegments(module)
	if err != nil {
		return nil, err
	}
	compressedModule, err := compressModule(module)
	if err != nil {
		return nil, err
	}
	goRoot, err := runGo(ctx, directory, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	runtimeScript, err := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	notices, err := collectNotices(ctx, directory, goRoot)
	if err != nil {
		return nil, err
	}
	return &Engine{CompressedModule: compressedModule, RuntimeScript: string(runtimeScript), Notices: notices}, nil
}

// walkSource calls visitFile for each file of source that is not a Go test, in lexical order.
func walkSource(source fs.FS, visitFile func(name string, data []byte) error) error {
	return fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
			return err
		}
		data, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		return visitFile(name, data)
	})
}

func extractSource(source fs.FS, directory string) error {
	root, err := os.OpenRoot(directory)
	if err != nil {
		return err
	}
	defer root.Close()
	return walkSource(source, func(name string, data []byte) error {
		if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
			return err
		}
		return root.WriteFile(name, data, 0o600)
	})
}

// runGo runs the go command in directory for js/wasm, and returns its trimmed output.
func runGo(ctx context.Context, directory string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = directory
	// An empty value would not override what `go env -w` has stored.
	command.Env = append(command.Environ(), "GOOS=js", "GOARCH=wasm", "GOWASM=,", "GOFLAGS=-mod=readonly", "GOWORK=off", "GO111MODULE=on", "CGO_ENABLED=0")
	output, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("this copy of Tilery compiles its web engine at first use, and there is no go command on the PATH; " +
			"install Go, or use a release archive, which includes the engine")
	}
	if exitErr, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("cannot build the web engine: go %s: %w\n%s", args[0], err, bytes.TrimSpace(exitErr.Stderr))
	}
	return strings.TrimSpace(string(output)), err
}
