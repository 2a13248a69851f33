package store

import (
	"fmt"
	"os"
	"time"

	"tilery/player"
)

// readAndDecode reads the file at path, and parses it as [player.DecodeStored] does.
func readAndDecode[T any](path string, decode func(name string, data []byte) (T, error)) (T, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		var zero T
		return zero, err
	}
	return player.DecodeStored(path, data, decode)
}

// quarantineFile renames a damaged file, so that it is preserved but not read again.
func quarantineFile(path string) error {
	return os.Rename(path, fmt.Sprintf("%s.%d.damaged", path, time.Now().UnixNano()))
}
