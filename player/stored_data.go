package player

import (
	"errors"
	"fmt"

	"tilery/game/replay"
	"tilery/internal/diag"
	"tilery/internal/memorycap"
	"tilery/internal/yamldoc"
)

// DecodeStored parses data, which a [Store] keeps under name, with decode.
// An error matches [ErrDamaged], unless data has a newer format version.
func DecodeStored[T any](name string, data []byte, decode func(name string, data []byte) (T, error)) (T, error) {
	value, err := decode(name, data)
	if err == nil || errors.Is(err, memorycap.ErrExceeded) || hasNewerVersion(name, data) {
		return value, err
	}
	var zero T
	if located, ok := errors.AsType[*diag.Error](err); ok && located.Line > 0 {
		return zero, fmt.Errorf("%s is %w at line %d", name, ErrDamaged, located.Line)
	}
	return zero, fmt.Errorf("%s is %w", name, ErrDamaged)
}

func hasNewerVersion(name string, data []byte) bool {
	doc, err := yamldoc.Parse(name, string(data), nil)
	return err == nil && new(yamldoc.Reader).ReadInt(doc.Root.Entry("version")) > replay.Version
}
