package game

import (
	"fmt"
	"slices"
	"strings"

	"tilery/internal/diag"
	"tilery/tilemap"
)

// Cause is how a mob entered or left a cell.
type Cause string

// The causes of a trigger. The event of an on_turn script has none.
const (
	Walk     Cause = "walk"
	Teleport Cause = "teleport"
	Spawn    Cause = "spawn"
)

// Event describes one run of a tile's or a cell's script.
type Event struct {
	Hook   tilemap.Hook
	Script *tilemap.Script
	Path   string         // of the map that has the script
	Layer  *tilemap.Layer // that has the script's tile
	At     tilemap.Point  // the script's cell
	Mob    string         // the tile of the mob that moved or, for on_turn, that is on the cell
	From   tilemap.Point  // where that mob came from
	Cause  Cause
}

// TriggerError is an error in the script of a tile or a cell.
type TriggerError struct {
	Event
	Err error
}

func (e *TriggerError) Error() string {
	return fmt.Sprintf("%v (in the %s of cell %d,%d)", e.Err, e.Hook, e.At.X, e.At.Y)
}

func (e *TriggerError) Unwrap() error { return e.Err }

// A chain of triggers is treated as an infinite loop if, beyond loopCheckDepth,
// it runs the scripts of one cell more than maxRunsPerCell times. A long chain
// that keeps reaching new cells, such as a conveyor belt, is allowed.
const (
	loopCheckDepth = 1000
	maxRunsPerCell = 100
)

// cellRef identifies a cell of one of the game's maps.
type cellRef struct {
	loaded *loadedMap
	at     tilemap.Point
}

// queuedTrigger is a cell whose scripts for hook have yet to run.
type queuedTrigger struct {
	cellRef
	hook      tilemap.Hook
	mob       *tilemap.Tile
	from      tilemap.Point
	cause     Cause
	depth     int
	bumpedMob *tileLocation // the mob that blocked the move, if any
}

func (t *Turn) queueTrigger(cell cellRef, hook tilemap.Hook, mob *tilemap.Tile, cause Cause, from tilemap.Point) {
	m := cell.loaded.m
	if !m.MayHaveScript(hook) || !m.HasScriptAt(cell.at) || t.game.rules == nil {
		return
	}
	trigger := queuedTrigger{cellRef: cell, hook: hook, mob: mob, from: from, cause: cause, depth: t.triggerDepth + 1}
	if hook == tilemap.OnBump && m.Mobs().At(cell.at) != tilemap.Empty {
		trigger.bumpedMob = t.tracker.trackTile(m.Mobs(), cell.at)
	}
	t.triggerQueue = append(t.triggerQueue, trigger)
}

// PendingTriggerCount returns the number of triggers that are queued and have not run yet.
func (t *Turn) PendingTriggerCount() int { return len(t.triggerQueue) }

// runTriggers runs the queued triggers in order, including those that they queue.
func (t *Turn) runTriggers() error {
	if len(t.triggerQueue) == 0 {
		return nil
	}
	buffer := t.triggerQueue
	err := t.drainTriggerQueue()
	t.triggerQueue = buffer[:0]
	t.triggerDepth = 0
	return err
}

func (t *Turn) drainTriggerQueue() error {
	var runCounts map[cellRef]int
	for len(t.triggerQueue) > 0 {
		trigger := t.triggerQueue[0]
		t.triggerQueue = t.triggerQueue[1:]
		t.triggerDepth = trigger.depth
		for _, layer := range trigger.loaded.m.Layers() {
			// The lookup comes this late because an earlier script may have changed the cell.
			script, at := trigger.findScript(layer)
			if script == nil {
				continue
			}
			if trigger.depth > loopCheckDepth {
				if runCounts == nil {
					runCounts = map[cellRef]int{}
				}
				runCounts[trigger.cellRef]++
				if runCounts[trigger.cellRef] > maxRunsPerCell {
					return newTriggerLoopError(script.Pos, runCounts)
				}
			}
			event := Event{
				Hook: trigger.hook, Script: script, Path: trigger.loaded.path, Layer: layer, At: at,
				Mob: trigger.mob.Name, From: trigger.from, Cause: trigger.cause,
			}
			if err := t.runScript(trigger.loaded, event); err != nil {
				return err
			}
		}
	}
	return nil
}

// findScript returns the script that the trigger runs on layer, or nil, and the cell of that script.
func (q *queuedTrigger) findScript(layer *tilemap.Layer) (*tilemap.Script, tilemap.Point) {
	if layer != q.loaded.m.Mobs() {
		return layer.Script(q.at, q.hook), q.at
	}
	// Only a bumped mob's script runs. A mob on a cell that is entered or left is the one that moved.
	script := q.bumpedMob.findScript(q.loaded.m, q.hook)
	if script == nil {
		return nil, q.at
	}
	return script, q.bumpedMob.at
}

// runScript runs the script of event with loaded as the active map.
func (t *Turn) runScript(loaded *loadedMap, event Event) error {
	if t.game.Trace != nil {
		t.game.Trace(event)
	}
	t.activeOverride = loaded
	err := t.game.rules.RunTrigger(event)
	t.activeOverride = nil
	if err != nil {
		return &TriggerError{Event: event, Err: err}
	}
	return nil
}

// newTriggerLoopError names the cells that runCounts shows to be part of the loop.
func newTriggerLoopError(pos diag.Pos, runCounts map[cellRef]int) error {
	const maxListedCells = 8
	var cells []string
	for cell, runCount := range runCounts {
		if runCount > 1 {
			cells = append(cells, fmt.Sprintf("%d,%d of %s", cell.at.X, cell.at.Y, cell.loaded.path))
		}
	}
	slices.Sort(cells)
	if len(cells) > maxListedCells {
		cells = append(cells[:maxListedCells], "more")
	}
	return diag.Errorf(pos, "a chain of triggers never ends, through the cells %s; test event.cause to break it", strings.Join(cells, " and "))
}
