package player

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"tilery/game"
	"tilery/game/replay"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// replayTimeout is how long replaying a stored game may take if there is a faster alternative.
const replayTimeout = time.Second

// saveSlot is the stored games and the record of one level with one choice of params.
type saveSlot struct {
	store      Store
	clock      Scheduler
	key        replay.Slot
	level      game.Level
	sourceHash string
	isStory    bool
}

// newSaveSlot returns the slot of g, a game of file.
func newSaveSlot(options Options, file *mapfile.File, g *game.Game) *saveSlot {
	params := map[string]any{}
	for name := range g.Level().Params {
		params[name] = g.Params()[name] // the parsed value, so that "5" and 5 share a slot
	}
	return &saveSlot{
		store:      options.Store,
		clock:      options.Scheduler,
		key:        replay.Slot{Level: replay.CanonicalName(file.Pack, file.Path), Params: params},
		level:      g.Level(),
		sourceHash: hashSources(file),
		isStory:    file.Pack.IsStory,
	}
}

// hashSources hashes the text of every file that a game of file may read: the map,
// its rules and tileset, and the maps of its pack that are not levels. An equal hash
// means that stored games need no verification. Save files store it, so it must not change.
func hashSources(file *mapfile.File) string {
	pack := file.Pack
	paths := append(script.ListLuaFiles(file), file.Path, pack.TilesetFor(file.Path, file.Map.Info()))
	if !pack.Standalone {
		mapPaths, _ := pack.ListMaps() // a map that cannot be listed cannot be visited
		isLevel := map[string]bool{}
		for _, path := range pack.Levels {
			isLevel[path] = true
		}
		paths = append(paths, slices.DeleteFunc(mapPaths, func(path string) bool { return isLevel[path] })...)
	}
	hash := tilemap.HashString(file.Rules())
	for _, path := range paths {
		text, _ := pack.ReadText(path) // a built-in tileset is not a file of the pack
		hash = hash.MixUint64(tilemap.HashString(text).Lo)
	}
	return fmt.Sprintf("%016x", hash.Lo)
}

// resumeResult is the outcome of [saveSlot.resumeLatestSave].
type resumeResult struct {
	session *session
	notice  string
	// incompatible is a saved game that needs a decision by the player, or nil.
	incompatible *incompatibleSave
}

// resumeLatestSave continues the most recent saved game that is not locked, or else starts a session
// for newGame. If requireSameSeed is true, it skips saves whose seed is not that of newGame.
func (slot *saveSlot) resumeLatestSave(newGame *game.Game, requireSameSeed bool) resumeResult {
	notice := ""
	for _, id := range slot.store.ListSaves(slot.key) {
		file, saved, err := slot.store.OpenSave(id)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case errors.Is(err, ErrSaveLocked):
			notice = "Your saved game is open in another window, so this is a new one."
		case errors.Is(err, ErrDamaged):
			notice = fmt.Sprintf("Your saved game is set aside: %v.", err)
		case err != nil:
			notice = fmt.Sprintf("A saved game cannot be read, and is left as it is: %v", err)
		case requireSameSeed && saved.Seed != newGame.Seed():
			file.Close()
		default:
			return slot.resumeSave(file, saved, newGame)
		}
	}
	return resumeResult{session: newSession(newGame, slot.clock, slot), notice: notice}
}

func (slot *saveSlot) resumeSave(file SaveFile, saved *replay.SavedGame, newGame *game.Game) resumeResult {
	g, fromSnapshot, err := slot.rebuildGame(saved)
	if err != nil {
		return resumeResult{
			session:      newSession(newGame, slot.clock, slot),
			incompatible: &incompatibleSave{slot: slot, file: file, saved: saved, err: err},
		}
	}
	notice := fmt.Sprintf("Resumed your saved game at move %d.", len(g.Moves()))
	if slot.isStory {
		notice = "Resumed your saved game."
	}
	if fromSnapshot {
		notice += " Earlier moves cannot be undone."
	} else if saved.SourceHash != slot.sourceHash {
		notice += " The level's files have changed since, but your moves still play the same."
	}
	return resumeResult{session: slot.continueGame(g, saved, file, fromSnapshot), notice: notice}
}

var errReplayTimeout = errors.New("replaying the moves would take too long")

// rebuildGame returns the game that saved describes, and updates saved.IsDiverged.
// It replays the moves, so that they can be undone. If that is slow or fails, it uses the
// snapshot, unless the snapshot would conceal a change to the level from the player.
func (slot *saveSlot) rebuildGame(saved *replay.SavedGame) (g *game.Game, fromSnapshot bool, err error) {
	canUseSnapshot := saved.HasSnapshot() && (saved.SourceHash == slot.sourceHash || saved.IsDiverged)
	timedMoveCount := 0
	if canUseSnapshot {
		timedMoveCount = saved.SnapshotMoveCount()
	}
	g, err = slot.replayMoves(&saved.Replay, timedMoveCount)
	if err == nil {
		saved.IsDiverged = false
		return g, false, nil
	}
	if !canUseSnapshot {
		return nil, false, err
	}
	saved.IsDiverged = saved.IsDiverged || !errors.Is(err, errReplayTimeout)
	g, err = saved.RestoreSnapshot(slot.level)
	for moveNumber := saved.SnapshotMoveCount() + 1; err == nil && moveNumber <= len(saved.Moves); moveNumber++ {
		err = saved.VerifyMove(g, moveNumber)
	}
	return g, true, err
}

// replayMoves plays and verifies recording. It returns errReplayTimeout as soon as
// the first timedMoveCount moves are projected to take longer than replayTimeout.
func (slot *saveSlot) replayMoves(recording *replay.Replay, timedMoveCount int) (*game.Game, error) {
	g, err := recording.StartGame(slot.level)
	if err != nil {
		return nil, err
	}
	const minSampleTime = replayTimeout / 10
	var start time.Time
	for moveNumber := range len(recording.Moves) + 1 {
		if err := recording.VerifyMove(g, moveNumber); err != nil {
			return nil, err
		}
		if moveNumber <= 1 {
			start = slot.clock.Now() // the first move may generate the board, so it is not representative
		} else if moveNumber < timedMoveCount {
			elapsed := slot.clock.Now().Sub(start)
			if elapsed > minSampleTime && elapsed/time.Duration(moveNumber) > replayTimeout/time.Duration(timedMoveCount) {
				return nil, errReplayTimeout
			}
		}
	}
	return g, nil
}

// continueGame returns a session for g, whose moves are those of saved, and stores it in file.
func (slot *saveSlot) continueGame(g *game.Game, saved *replay.SavedGame, file SaveFile, fromSnapshot bool) *session {
	if saved.SourceHash != slot.sourceHash && saved.HasSnapshot() {
		saved.TakeSnapshot(g) // the stored one has the maps as they were before the change
	}
	saved.SourceHash = slot.sourceHash
	resumed := &session{
		game:     g,
		clock:    slot.clock,
		digests:  slices.Clone(saved.Digests),
		progress: saved.Progress,
		slot:     slot,
		saver:    &saver{saved: saved, file: file, clock: slot.clock, requiresSnapshot: fromSnapshot},
	}
	resumed.loadRecord()
	resumed.persistGame(0)
	return resumed
}

// newSaver returns a saver for g, which must have no moves yet.
func (slot *saveSlot) newSaver(g *game.Game) *saver {
	saved := replay.NewSavedGame(slot.key, slot.sourceHash, g)
	return &saver{saved: saved, file: slot.store.NewSave(slot.key), clock: slot.clock}
}
