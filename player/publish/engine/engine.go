// Package engine provides the WebAssembly build of cmd/tilery-web, which every game page contains.
//
// A release binary embeds a finished build, under the build tag "prebuilt". Any other binary
// embeds the source, and compiles it once with the user's Go toolchain.
package engine

import (
	"bytes"
	"encoding/gob"
)

// Engine is a compiled engine.
type Engine struct {
	// CompressedModule is the WebAssembly module as LZ77 tokens, in the gzip format. Inside the gzip are:
	//   - the module's length and the number of tokens, each as 32 bits in little-endian order;
	//   - five columns with a byte for each token: the number of literal bytes to copy, the length of the
	//     match that follows them, and the three bytes of that match's distance, the lowest first;
	//   - the literal bytes.
	CompressedModule []byte
	// RuntimeScript is wasm_exec.js from the toolchain that compiled the module.
	RuntimeScript string
	// Notices has the licences of Tilery, of Go, and of each library in the module.
	Notices string
}

// Encode returns the form of e that the cache and a release binary store.
func (e *Engine) Encode() ([]byte, error) {
	var buffer bytes.Buffer
	err := gob.NewEncoder(&buffer).Encode(e)
	return buffer.Bytes(), err
}

// decodeEngine is the inverse of [Engine.Encode].
func decodeEngine(data []byte) (*Engine, error) {
	e := new(Engine)
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(e); err != nil {
		return nil, err
	}
	return e, nil
}
