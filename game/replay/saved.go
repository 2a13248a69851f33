package replay

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"tilery/game"
	"tilery/internal/yamldoc"
)

// SavedGame is an unfinished game: a replay, and optionally a snapshot of one
// position, for when the replay is too slow or leads to another position.
//
// Its file ends with a change log under the key "later", so that saving a move is
// one append. Each line has the move, or "undo", or "-" for neither; the digest;
// the elapsed milliseconds; and the flags "assisted" and "diverged" if they are set.
type SavedGame struct {
	Replay
	Progress
	// SourceHash identifies the level's files when the game was last played.
	SourceHash string
	// IsDiverged is true if the game continued from a snapshot that its moves do not lead to.
	IsDiverged bool

	snapshot          []byte // nil if there is none
	snapshotMoveCount int
}

// Progress is the part of a game's result that its moves do not determine.
type Progress struct {
	Elapsed time.Duration
	// IsAssisted is true after an undo or a hint, or if the player has seen a hidden board before.
	IsAssisted bool
}

// The reserved words of the change log.
const (
	noMoveWord   = "-"
	assistedWord = "assisted"
	divergedWord = "diverged"
)

// NewSavedGame returns the saved form of g, which must have no moves yet.
func NewSavedGame(slot Slot, sourceHash string, g *game.Game) *SavedGame {
	return &SavedGame{
		Level:      slot.Level,
		Seed:       g.Seed(),
		Params:     slot.Params,
		Digests:    []Digest{computeDigest(g)},
		SourceHash: sourceHash,

		requiresEveryMove: true,
	}
}

// DecodeSavedGame parses a save file. Errors refer to the file by name.
func DecodeSavedGame(name string, data []byte) (*SavedGame, error) {
	// An unterminated last line is an append that was interrupted.
	data = data[:bytes.LastIndexByte(data, '\n')+1]

	saved := &SavedGame{}
	var changeLog yamldoc.Entry
	var changeLogText string
	readSaveKeys := func(reader *yamldoc.Reader, root *yamldoc.Node) {
		reader.RequireEntry(yamldoc.Entry{Value: root}, "digests", "0000")
		saved.SourceHash = reader.ReadString(root.Entry("source"))
		saved.Elapsed = convertMilliseconds(reader.ReadInt(root.Entry("milliseconds")))
		saved.IsAssisted = reader.ReadBool(root.Entry("assisted"))
		changeLog = root.Entry("later")
		changeLogText = reader.ReadString(changeLog)
		if entry := root.Entry("snapshot"); entry.Value != nil {
			// RestoreSnapshot reports a corrupt snapshot. The moves may suffice without it.
			saved.snapshot, _ = base64.StdEncoding.DecodeString(reader.ReadString(entry))
		}
	}
	base, err := decodeWithExtraKeys(name, data, "a saved game", readSaveKeys, "source", "milliseconds", "assisted", "snapshot", "later")
	if err != nil {
		return nil, err
	}
	if len(base.Digests) == 0 {
		return nil, fmt.Errorf("%s: a saved game needs its digests", name)
	}
	saved.Replay = *base
	saved.requiresEveryMove = true
	saved.snapshotMoveCount = len(base.Moves)
	for line := range strings.Lines(changeLogText) {
		if err := saved.applyChange(strings.Fields(line)); err != nil {
			var reader yamldoc.Reader
			reader.ReportErrorf(changeLog.Pos(), "cannot parse the line %.60q: %v", line, err)
			return nil, reader.Err
		}
	}
	return saved, nil
}

// applyChange applies one line of the change log, split into words.
func (s *SavedGame) applyChange(words []string) error {
	if len(words) == 0 {
		return nil
	}
	if len(words) < 3 {
		return errors.New("expected a move, a digest and a time")
	}
	digest, err := parseDigest(words[1])
	if err != nil {
		return err
	}
	const maxMillisecondBits = 42 // the most that fit a time.Duration
	milliseconds, err := strconv.ParseUint(words[2], 10, maxMillisecondBits)
	if err != nil {
		return err
	}
	s.Elapsed = time.Duration(milliseconds) * time.Millisecond
	s.IsAssisted = slices.Contains(words[3:], assistedWord)
	s.IsDiverged = slices.Contains(words[3:], divergedWord)

	switch words[0] {
	case noMoveWord:
	case game.Undo:
		s.TruncateMoves(max(len(s.Moves)-1, 0))
	default:
		move, _, err := game.ParseMove(words[0])
		if err != nil {
			return err
		}
		s.Moves = append(s.Moves, move)
		s.Digests = append(s.Digests, digest)
	}
	return nil
}

// TruncateMoves keeps the first moveCount moves, and discards a snapshot of any later position.
func (s *SavedGame) TruncateMoves(moveCount int) {
	s.Moves = s.Moves[:moveCount]
	s.Digests = s.Digests[:moveCount+1]
	if moveCount < s.snapshotMoveCount {
		s.snapshot = nil
	}
}

// LogChanges makes s match g and progress, and returns the lines to append to its file.
// Since the previous call, g may have gained one move or lost any number. It must have no pending question.
func (s *SavedGame) LogChanges(g *game.Game, progress Progress) []byte {
	s.Progress = progress
	var lines []byte
	moves := g.Moves()
	for len(s.Moves) > len(moves) {
		s.TruncateMoves(len(s.Moves) - 1)
		lines = s.appendChange(lines, game.Undo)
	}
	if len(s.Moves) < len(moves) {
		move := moves[len(moves)-1]
		s.Moves = append(s.Moves, move)
		s.Digests = append(s.Digests, computeDigest(g))
		lines = s.appendChange(lines, move.String())
	}
	if lines == nil {
		lines = s.appendChange(lines, noMoveWord)
	}
	return lines
}

// appendChange appends to data a change log line for moveWord and the current state.
func (s *SavedGame) appendChange(data []byte, moveWord string) []byte {
	data = fmt.Appendf(data, "  %s %s %d", moveWord, s.Digests[len(s.Moves)], s.Elapsed.Milliseconds())
	if s.IsAssisted {
		data = append(data, " "+assistedWord...)
	}
	if s.IsDiverged {
		data = append(data, " "+divergedWord...)
	}
	return append(data, '\n')
}

// Encode returns the content of a save file. It includes the snapshot only if that is of the current position.
func (s *SavedGame) Encode() []byte {
	data := s.Replay.Encode()
	data = fmt.Appendf(data, "source: %q\nmilliseconds: %d\nassisted: %t\n", s.SourceHash, s.Elapsed.Milliseconds(), s.IsAssisted)
	if s.HasCurrentSnapshot() {
		const bytesPerLine = 72
		var lines []string
		for chunk := range slices.Chunk(s.snapshot, bytesPerLine) {
			lines = append(lines, base64.StdEncoding.EncodeToString(chunk))
		}
		data = appendWords(data, "snapshot", lines)
	}
	data = append(data, "later: |\n"...)
	return s.appendChange(data, noMoveWord)
}

// TakeSnapshot stores the position of g, which must have the same moves as s.
func (s *SavedGame) TakeSnapshot(g *game.Game) {
	s.snapshot = encodeSnapshot(g)
	s.snapshotMoveCount = len(s.Moves)
}

// HasSnapshot reports whether s has a snapshot of any position.
func (s *SavedGame) HasSnapshot() bool { return s.snapshot != nil }

// HasCurrentSnapshot reports whether s has a snapshot of the position after its last move.
func (s *SavedGame) HasCurrentSnapshot() bool {
	return s.snapshot != nil && s.snapshotMoveCount == len(s.Moves)
}

// SnapshotMoveCount returns the number of moves that precede the snapshot, if there is one.
func (s *SavedGame) SnapshotMoveCount() int { return s.snapshotMoveCount }

// RestoreSnapshot returns the game at the snapshot's position, even if level has
// changed since. It does not play the moves that follow the snapshot.
func (s *SavedGame) RestoreSnapshot(level game.Level) (*game.Game, error) {
	if s.snapshot == nil {
		return nil, errors.New("the saved game has no snapshot")
	}
	position, messages, err := decodeSnapshot(s.snapshot, level)
	if err != nil {
		return nil, err
	}
	level.Params = s.Params
	return game.NewFromPosition(level, s.Seed, position, s.Moves[:s.snapshotMoveCount], messages)
}
