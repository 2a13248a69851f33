package evolve

import (
	"maps"

	"tilery/game"
	"tilery/game/check"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// NewProblemCounter returns an [Options.CountProblems] that counts the findings of `tilery check`
// for a variant of file. newLevel and openFiles are as in [check.Checker], and openFiles may be nil.
func NewProblemCounter(
	file *mapfile.File, newLevel func(*mapfile.File) (game.Level, error), openFiles map[string]*mapfile.File,
) func(*tilemap.Map) int {
	return func(m *tilemap.Map) int {
		files := maps.Clone(openFiles)
		for path, open := range files {
			files[path] = open.WithMap(open.Map.Clone()) // a check writes to the caches of the maps that it reads
		}
		checker := check.Checker{NewLevel: newLevel, OpenFiles: files}
		return len(checker.CheckMap(file.WithMap(m)))
	}
}
