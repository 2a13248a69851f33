// Command prebuild writes the compiled engine to standard output, for a release binary to embed.
package main

import (
	"context"
	"log"
	"os"

	"tilery/player/publish/engine"
)

func main() {
	if err := writeEngine(); err != nil {
		log.Fatal(err)
	}
}

func writeEngine() error {
	emptyCache, err := os.MkdirTemp("", "tilery-cache-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(emptyCache)
	built, err := engine.Load(context.Background(), emptyCache, func() {})
	if err != nil {
		return err
	}
	data, err := built.Encode()
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(data)
	return err
}
