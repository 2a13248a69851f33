package replay

import (
	"fmt"

	"tilery/internal/safefile"
	"tilery/internal/yamldoc"
	"tilery/tilemap/mapfile"
)

// SetIntended sets [Replay.IsIntended] in the file at ref, which keeps its comments and
// formatting. The change counts as an edit for [IsGenerated], so the solver cannot replace
// an intended solution with the shortcut that it finds.
func SetIntended(ref mapfile.FileRef, isIntended bool) error {
	osPath := ref.Pack.OSPath(ref.Path)
	if osPath == "" {
		return fmt.Errorf("%s: cannot change a replay in a built-in pack or a zip", ref)
	}
	r, _, err := Load(ref)
	if err != nil || r.IsIntended == isIntended {
		return err
	}
	source, err := ref.Pack.ReadFile(ref.Path)
	if err != nil {
		return err
	}
	before := r.Encode()
	r.IsIntended = isIntended
	content, err := yamldoc.ApplyChange(ref.String(), source, before, r.Encode())
	if err != nil {
		return err
	}
	return safefile.Write(osPath, content)
}
