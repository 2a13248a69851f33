package solve

import (
	"fmt"
	"iter"
	"os"

	"tilery/game"
	"tilery/game/replay"
	"tilery/internal/diag"
	"tilery/internal/safefile"
	"tilery/tilemap/mapfile"
)

// Store compares solutions with their levels' stored replays, and saves them
// beside those levels. It replaces only a file that a Store wrote for the same
// level, seed and params, and that nobody has edited since.
//
// The zero value is ready to use. It lists each pack's replays only once, so use
// a new Store after [Store.Commit].
type Store struct {
	index   replay.Index
	pending []*Solution
}

// Solution is a winning game, and how it compares with its level's stored replays.
type Solution struct {
	// Warnings are lines for the level's author, each of which starts with a file name.
	Warnings []string

	level       mapfile.FileRef
	start       game.Level
	moves       []game.Move
	recording   *replay.Replay // has only the seed and params, until [Store.AddSolution] needs the digests
	isRedundant bool           // a stored replay makes saving it unnecessary
	replacePath string         // in the pack: the generated replay that it supersedes, if any
}

// IterateReplays returns the value of [Options.Replays] for the map of file.
func (s *Store) IterateReplays(file *mapfile.File) iter.Seq2[string, *replay.Replay] {
	return s.index.IterateReplays(mapfile.FileRef{Pack: file.Pack, Path: file.Path})
}

// CompareSolution compares moves, which win from the start of g, a game of file's map,
// with the stored replays that have the same seed and params.
func (s *Store) CompareSolution(file *mapfile.File, g *game.Game, moves []game.Move) (*Solution, error) {
	recording, err := replay.Record(g.Level(), g.Seed(), nil)
	if err != nil {
		return nil, err
	}
	solution := &Solution{level: mapfile.FileRef{Pack: file.Pack, Path: file.Path}, start: g.Level(), moves: moves, recording: recording}
	refs, _ := s.index.FindReplays(solution.level) // replays that cannot be listed are never replaced
	solution.compareWithReplays(refs, g.Level())
	return solution, nil
}

// compareWithReplays fills in the other fields of s. Of the replays at refs, it
// considers the one named after the level, and generated ones with a numbered name.
func (s *Solution) compareWithReplays(refs []mapfile.FileRef, level game.Level) {
	level.Params = nil // so that each replay is verified with its own
	moveCount := len(s.moves)
	shortestStored := -1
	for _, ref := range refs {
		isPrimary := ref.Path == replay.SolutionPath(s.level.Path)
		isGenerated := replay.IsSolutionPath(ref.Path, s.level.Path) && isGeneratedFile(ref)
		if !isPrimary && !isGenerated {
			continue
		}
		stored, _, err := replay.Load(ref)
		if err != nil {
			s.Warnings = append(s.Warnings, err.Error())
			continue
		}
		if !stored.HasSettings(s.recording.Seed, s.recording.Params) {
			continue
		}
		played, err := stored.Verify(level)
		wins := err == nil && played.Status() == game.Won
		if (wins || stored.Status == game.Won.String()) && (shortestStored < 0 || len(stored.Moves) < shortestStored) {
			shortestStored = len(stored.Moves)
		}
		switch {
		case wins && len(stored.Moves) <= moveCount:
			s.isRedundant = true
		case isGenerated:
			s.replacePath = ref.Path
		case err != nil:
			s.Warnings = append(s.Warnings, fmt.Sprintf(
				"%s: warning: this replay fails, and solve does not replace one that was edited or that it did not write; delete it if it is obsolete", ref))
		}
	}
	if moveCount < shortestStored {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%s: warning: the level has gained a shorter solution: %s, where the stored one has %d",
			s.level, diag.FormatCount(moveCount, "move"), shortestStored))
	}
}

func isGeneratedFile(ref mapfile.FileRef) bool {
	text, err := ref.Pack.ReadText(ref.Path)
	return err == nil && replay.IsGenerated(text)
}

// AddSolution schedules solution for [Store.Commit], unless a stored replay still wins in
// as few moves. It fails if the level's pack cannot be written.
func (s *Store) AddSolution(solution *Solution) error {
	if solution.isRedundant && solution.replacePath == "" {
		return nil
	}
	if solution.level.Pack.OSPath(solution.level.Path) == "" {
		return fmt.Errorf("%s: cannot save a solution in a built-in pack or a zip", solution.level)
	}
	var err error
	solution.recording, err = replay.Record(solution.start, solution.recording.Seed, solution.moves)
	if err != nil {
		return err
	}
	s.pending = append(s.pending, solution)
	return nil
}

// Commit saves all of the added solutions or, if it returns an error, none. It
// returns the files that it wrote.
func (s *Store) Commit() ([]mapfile.FileRef, error) {
	var batch safefile.Batch
	var written []mapfile.FileRef
	usedOSPaths := map[string]bool{}
	savedByLevel := map[string]*replay.Replay{}
	for _, solution := range s.pending {
		pack := solution.level.Pack
		levelName := replay.CanonicalName(pack, solution.level.Path)
		if saved := savedByLevel[levelName]; saved != nil && saved.HasSettings(solution.recording.Seed, solution.recording.Params) {
			continue
		}
		savedByLevel[levelName] = solution.recording

		// The file is checked again because it may have been edited during a long search.
		target := mapfile.FileRef{Pack: pack, Path: solution.replacePath}
		isReplacement := target.Path != "" && isGeneratedFile(target)
		if !isReplacement {
			target.Path = findFreePath(solution.level, usedOSPaths)
		}
		osPath := pack.OSPath(target.Path)
		data, err := solution.recording.EncodeAt(osPath, levelName)
		if err != nil {
			return nil, err
		}
		batch.Create(osPath, replay.MarkGenerated(data), isReplacement)
		usedOSPaths[osPath] = true
		written = append(written, target)
	}
	s.pending = nil
	if err := batch.Commit(); err != nil {
		return nil, fmt.Errorf("no solution was saved: %w", err)
	}
	return written, nil
}

// findFreePath returns the first name for a solution of level that is neither on
// disk nor in usedOSPaths, as a path in its pack.
func findFreePath(level mapfile.FileRef, usedOSPaths map[string]bool) string {
	candidate := replay.SolutionPath(level.Path)
	for number := 1; ; number++ {
		osPath := level.Pack.OSPath(candidate)
		if _, err := os.Lstat(osPath); err != nil && !usedOSPaths[osPath] {
			return candidate
		}
		candidate = replay.NumberedPath(level.Path, number)
	}
}
