package replay

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"tilery/internal/yamldoc"
)

// Slot identifies a level and a choice of params. Saved games and records are stored by slot.
type Slot struct {
	Level  string // as [CanonicalName] returns it
	Params map[string]any
}

// String returns the slot's storage key. Stored files depend on it, so it must not change.
func (s Slot) String() string {
	if len(s.Params) == 0 {
		return s.Level
	}
	return s.Level + " " + formatInline(s.Params)
}

// SlotRecord is a player's results in one slot.
type SlotRecord struct {
	WinCount int
	// BestMoveCount and BestTime are the minimums over all unassisted wins, or 0 if there is none.
	BestMoveCount int
	BestTime      time.Duration
	// SourceHash and TileHash identify the level's files and its starting tiles,
	// as they were when the minimums were last known to apply. TileHash may be "".
	SourceHash, TileHash string
}

// HasBest reports whether there has been an unassisted win.
func (r SlotRecord) HasBest() bool { return r.BestTime != 0 }

// Records is the content of a records file.
type Records map[string]SlotRecord

// Get returns the record of slot, or the zero value.
func (records Records) Get(slot Slot) SlotRecord { return records[formatRecordKey(slot)] }

// Set replaces the record of slot.
func (records Records) Set(slot Slot, record SlotRecord) { records[formatRecordKey(slot)] = record }

// formatRecordKey returns valid UTF-8, which YAML requires and a file path need not be.
func formatRecordKey(slot Slot) string { return strings.ToValidUTF8(slot.String(), "\ufffd") }

// DecodeRecords parses a records file. Errors refer to the file by name.
func DecodeRecords(name string, data []byte) (Records, error) {
	doc, err := yamldoc.Parse(name, string(data), nil)
	if err != nil {
		return nil, err
	}
	var reader yamldoc.Reader
	root := reader.ReadDocument(doc, "a records file", Version, "levels", "version")
	records := Records{}
	for _, item := range reader.ReadList(root.Entry("levels")) {
		fields := reader.ReadRecord(item, "level", "wins", "moves", "milliseconds", "source", "tiles")
		key := strings.ToValidUTF8(reader.ReadString(fields.Entry("level")), "\ufffd")
		records[key] = SlotRecord{
			WinCount:      reader.ReadInt(fields.Entry("wins")),
			BestMoveCount: reader.ReadInt(fields.Entry("moves")),
			BestTime:      convertMilliseconds(reader.ReadInt(fields.Entry("milliseconds"))),
			SourceHash:    reader.ReadString(fields.Entry("source")),
			TileHash:      reader.ReadString(fields.Entry("tiles")),
		}
	}
	if reader.Err != nil {
		return nil, reader.Err
	}
	return records, nil
}

// convertMilliseconds converts a stored time to a duration. It clamps a value that is negative or would overflow.
func convertMilliseconds(milliseconds int) time.Duration {
	const maxCount = math.MaxInt64 / time.Millisecond
	return min(max(time.Duration(milliseconds), 0), maxCount) * time.Millisecond
}

// Encode returns the content of a records file.
func (records Records) Encode() []byte {
	data := fmt.Appendf(nil, "version: %d\nlevels:\n", Version)
	for _, key := range slices.Sorted(maps.Keys(records)) {
		record := records[key]
		data = fmt.Appendf(data, "  - {level: %q, wins: %d, moves: %d, milliseconds: %d, source: %q, tiles: %q}\n",
			key, record.WinCount, record.BestMoveCount, record.BestTime.Milliseconds(), record.SourceHash, record.TileHash)
	}
	return data
}
