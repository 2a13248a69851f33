package replay

import (
	"iter"
	"path"
	"slices"
	"strings"

	"tilery/tilemap/mapfile"
)

// Index finds the replays of a level. It reads a pack's replays on the first call
// for that pack, and does not notice later changes. The zero value is ready to use.
type Index struct {
	packs map[string]*packReplays // by the pack's [CanonicalName]
}

// packReplays lists the replays of one pack.
type packReplays struct {
	byLevel    map[string][]mapfile.FileRef // by the level's [CanonicalName]
	unreadable []mapfile.FileRef
}

// FindReplays returns the replays in level's pack, or beside a map that has no pack,
// that name level. It includes unreadable ones whose file name is derived from level's.
func (x *Index) FindReplays(level mapfile.FileRef) ([]mapfile.FileRef, error) {
	packName := CanonicalName(level.Pack, "")
	replays := x.packs[packName]
	if replays == nil {
		var err error
		replays, err = listReplays(level.Pack)
		if err != nil {
			return nil, err
		}
		if x.packs == nil {
			x.packs = map[string]*packReplays{}
		}
		x.packs[packName] = replays
	}
	refs := slices.Clone(replays.byLevel[CanonicalName(level.Pack, level.Path)])
	prefix := strings.TrimSuffix(level.Path, path.Ext(level.Path)) + "."
	for _, ref := range replays.unreadable {
		if strings.HasPrefix(ref.Path, prefix) {
			refs = append(refs, ref)
		}
	}
	return refs, nil
}

func listReplays(pack *mapfile.Pack) (*packReplays, error) {
	refs, err := pack.FindFiles(mapfile.ReplayFile)
	if err != nil {
		return nil, err
	}
	replays := &packReplays{byLevel: map[string][]mapfile.FileRef{}}
	for _, ref := range refs {
		_, level, err := Load(ref)
		if err != nil {
			replays.unreadable = append(replays.unreadable, ref)
			continue
		}
		levelName := CanonicalName(level.Pack, level.Path)
		replays.byLevel[levelName] = append(replays.byLevel[levelName], ref)
	}
	return replays, nil
}

// IterateReplays yields the readable replays that [Index.FindReplays] returns for level, each
// with its file name for messages. It reads nothing until it is iterated.
func (x *Index) IterateReplays(level mapfile.FileRef) iter.Seq2[string, *Replay] {
	return func(yield func(string, *Replay) bool) {
		refs, _ := x.FindReplays(level) // a pack that cannot be listed has no readable replays
		for _, ref := range refs {
			r, _, err := Load(ref)
			if err == nil && !yield(ref.String(), r) {
				return
			}
		}
	}
}

// ForMap is [Index.IterateReplays] for the map of file. Each iteration reads the pack
// anew, and may run on any goroutine.
func ForMap(file *mapfile.File) iter.Seq2[string, *Replay] {
	level := mapfile.FileRef{Pack: file.Pack, Path: file.Path}
	return func(yield func(string, *Replay) bool) { new(Index).IterateReplays(level)(yield) }
}
