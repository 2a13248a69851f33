package player

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"

	"tilery/game"
	"tilery/tilemap"
)

// maxDebugLines is the number of entries that are always kept, and the approximate limit on state lines.
const maxDebugLines = 200

// DebugLog is what a playtest shows its author: the ruleset's state, the
// lines that scripts print, and the triggers that fire.
type DebugLog struct {
	game       *game.Game
	stateLines []string // nil if they must be formatted again

	mutex      sync.Mutex // guards the fields below, because the solver's games print from other goroutines
	entries    []DebugEntry
	hasPrinted bool
}

// DebugEntry is a printed line, or a trigger that fired.
type DebugEntry struct {
	Text      string
	IsTrigger bool
}

// HasPrinted reports whether a script has printed anything during the playtest.
func (l *DebugLog) HasPrinted() bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.hasPrinted
}

// LastEntries returns up to count of the latest entries, the oldest first.
func (l *DebugLog) LastEntries(count int) []DebugEntry {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clone(l.entries[max(len(l.entries)-max(count, 0), 0):])
}

// StateLines returns a line such as `items[1] = "key"` for each value in the ruleset's state.
func (l *DebugLog) StateLines() []string {
	if l.stateLines == nil && l.game != nil {
		l.stateLines = appendStateLines([]string{}, "", l.game.State())
	}
	return l.stateLines
}

func (l *DebugLog) addEntry(entry DebugEntry) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(l.entries) == 2*maxDebugLines {
		l.entries = slices.Delete(l.entries, 0, maxDebugLines)
	}
	l.entries = append(l.entries, entry)
	l.hasPrinted = l.hasPrinted || !entry.IsTrigger
}

func (l *DebugLog) addPrintedLine(line string) {
	l.addEntry(DebugEntry{Text: fmt.Sprintf("%.400s", line)})
}

func (l *DebugLog) clearEntries() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.entries = nil
}

// attachGame makes g the game whose state and triggers are logged.
func (l *DebugLog) attachGame(g *game.Game) {
	l.game = g
	g.Trace = func(event game.Event) {
		name := "?"
		if data := event.Layer.Data(event.At); data != nil && data.Name != "" {
			name = strconv.Quote(data.Name)
		} else if tile := event.Layer.Tile(event.At); tile != nil {
			name = tile.Name
		}
		text := fmt.Sprintf("%d %s %s %d,%d", len(g.Moves())+1, event.Hook, name, event.At.X, event.At.Y)
		l.addEntry(DebugEntry{Text: text, IsTrigger: true})
	}
}

// appendStateLines appends a line for each leaf of value, which is plain data at keyPath.
func appendStateLines(lines []string, keyPath string, value any) []string {
	previousCount := len(lines)
	if previousCount > maxDebugLines {
		return lines
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			lines = appendStateLines(lines, keyPath+textIf(keyPath != "", ".")+key, value[key])
		}
	case []any:
		for index, item := range value {
			lines = appendStateLines(lines, fmt.Sprintf("%s[%d]", keyPath, index+1), item)
		}
	case string:
		return append(lines, fmt.Sprintf("%s = %.60q", keyPath, value))
	case bool, float64:
		return append(lines, keyPath+" = "+tilemap.FormatValue(value))
	}
	if len(lines) == previousCount && keyPath != "" {
		return append(lines, keyPath+" = {}")
	}
	return lines
}
