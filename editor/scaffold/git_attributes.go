package scaffold

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"tilery/tilemap/mapfile"
)

// StageGitAttributes adds to batch the rules that select Tilery's git drivers for the YAML files below directory,
// unless its .gitattributes has them. They go first in that file, so that existing rules take precedence.
func StageGitAttributes(batch mapfile.Batch, directory string) (isChanged bool, err error) {
	path := filepath.Join(directory, ".gitattributes")
	existing, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		return false, err
	}
	rules := []string{"*.yaml merge=tilery diff=tilery\n", "*.yml merge=tilery diff=tilery\n"}
	for line := range strings.Lines(string(existing)) {
		if fields := strings.Fields(line); slices.Contains(fields, "merge=tilery") {
			rules = slices.DeleteFunc(rules, func(rule string) bool { return strings.HasPrefix(rule, fields[0]+" ") })
		}
	}
	if len(rules) == 0 {
		return false, nil
	}
	const comment = "# Maps merge by cell. Run `tilery merge --install` once in each clone.\n"
	batch.Write(path, append([]byte(comment+strings.Join(rules, "")), existing...))
	return true, nil
}
