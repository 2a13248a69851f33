//go:build !prebuilt

package engine

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tilery"
	"tilery/internal/must"
)

// newSmallSource returns a module that compiles much faster than the real engine.
func newSmallSource(mainBody string) fstest.MapFS {
	return fstest.MapFS{
		"go.mod":                      {Data: []byte("module small\n\ngo 1.27\n")},
		"LICENSE":                     {Data: []byte("The small licence")},
		"cmd/tilery-web/main.go":      {Data: []byte("package main\n\nfunc main() { " + mainBody + " }\n")},
		"cmd/tilery-web/main_test.go": {Data: []byte("package main\n")},
	}
}

// decompressModule decodes the format of [Engine.CompressedModule].
func decompressModule(t must.Test, compressed []byte) (module []byte) {
	t.Helper()
	encoded := must.Get(io.ReadAll(must.Get(gzip.NewReader(bytes.NewReader(compressed)))(t)))(t)
	tokenCount := int(binary.LittleEndian.Uint32(encoded[4:]))
	columns, literals := encoded[8:], encoded[8+5*tokenCount:]
	for token := range tokenCount {
		readColumn := func(column int) int { return int(columns[column*tokenCount+token]) }
		module = append(module, literals[:readColumn(0)]...)
		literals = literals[readColumn(0):]
		distance := readColumn(2) | readColumn(3)<<8 | readColumn(4)<<16
		for range readColumn(1) {
			module = append(module, module[len(module)-distance])
		}
	}
	return module
}

func TestCompressionIsReversible(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var data []byte
	for range 12 {
		if actual := decompressModule(t, must.Get(compressModule(data))(t)); !bytes.Equal(actual, data) {
			t.Fatalf("%d bytes became %d different ones", len(data), len(actual))
		}
		for range random.IntN(600) {
			data = append(data, byte(random.Uint32()))
		}
		data = slices.Concat(data, make([]byte, random.IntN(600)), data[random.IntN(len(data)):])
	}
}

func TestEngineIsBuiltOnceForEachSource(t *testing.T) {
	t.Setenv("GOFLAGS", "-mod=vendor") // the user's settings must not affect the build
	cacheDirectory, buildCount := t.TempDir(), 0
	loadEngine := func(source fs.FS, expectedBuildCount int) *Engine {
		t.Helper()
		loaded := must.Get(loadOrBuild(t.Context(), source, cacheDirectory, func() { buildCount++ }))(t)
		if buildCount != expectedBuildCount {
			t.Fatalf("%d builds, expected %d", buildCount, expectedBuildCount)
		}
		return loaded
	}
	source := newSmallSource("")
	built := loadEngine(source, 1)
	module := decompressModule(t, built.CompressedModule)
	if !bytes.HasPrefix(module, []byte("\x00asm")) || !strings.Contains(built.RuntimeScript, "globalThis.Go") {
		t.Errorf("the module starts with %.8q, and the runtime script with %.80q", module, built.RuntimeScript)
	}
	if !strings.Contains(built.Notices, "==== small ====\n\nThe small licence") {
		t.Errorf("expected the module's licence in:\n%s", built.Notices)
	}

	source["cmd/tilery-web/main_test.go"].Data = nil
	loadEngine(source, 1)

	cachePath := must.Get(filepath.Glob(filepath.Join(cacheDirectory, "*")))(t)[0]
	must.Do(t, os.Truncate(cachePath, 1000))
	if rebuilt := loadEngine(source, 2); !bytes.Equal(rebuilt.CompressedModule, built.CompressedModule) {
		t.Error("a second build of one source gave a different module")
	}
	loadEngine(newSmallSource("println()"), 3)
}

func TestBuildErrorsNameTheirCause(t *testing.T) {
	assertError := func(source fs.FS, expected string) {
		t.Helper()
		_, err := loadOrBuild(t.Context(), source, t.TempDir(), func() {})
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("error %v, expected %q", err, expected)
		}
	}
	assertError(newSmallSource("missing()"), "undefined: missing")
	t.Setenv("PATH", "")
	assertError(newSmallSource(""), "install Go, or use a release archive")
}

func TestEmbeddedSourceHasEveryFileOfTheEngine(t *testing.T) {
	const format = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.ImportPath}}/{{.}} {{end}}{{range .EmbedFiles}}{{$.ImportPath}}/{{.}} {{end}}{{end}}`
	listing := must.Get(runGo(t.Context(), "../../..", "list", "-deps", "-f", format, mainPackage))(t)
	for name := range strings.FieldsSeq(listing) {
		name = strings.TrimPrefix(name, "tilery/")
		isBuiltInPack := strings.Count(name, "/") > 1 && strings.HasPrefix(name, "maps/") && !strings.HasPrefix(name, "maps/tilesets/")
		if _, err := fs.Stat(tilery.EngineSource, name); (err != nil) != isBuiltInPack {
			t.Errorf("the go:embed lines of source.go are wrong for %s: is embedded: %t", name, err == nil)
		}
	}
}
