package replay

import (
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tilery/game"
	"tilery/internal/diag"
	"tilery/internal/memorycap"
	"tilery/internal/yamldoc"
)

// Decode parses a replay file. Errors refer to the file by fileName.
func Decode(fileName string, data []byte) (*Replay, error) {
	return decodeWithExtraKeys(fileName, data, "a replay", func(*yamldoc.Reader, *yamldoc.Node) {})
}

// decodeWithExtraKeys parses a file that has a replay's keys and extraKeys, which
// readExtraKeys reads. Errors call the file a fileKind, such as "a replay".
func decodeWithExtraKeys(fileName string, data []byte, fileKind string, readExtraKeys func(*yamldoc.Reader, *yamldoc.Node), extraKeys ...string) (*Replay, error) {
	doc, err := yamldoc.Parse(fileName, string(data), nil)
	if err != nil {
		return nil, err
	}
	var reader yamldoc.Reader
	knownKeys := append([]string{"level", "moves", "seed", "params", "status", "intended", "digests"}, extraKeys...)
	root := reader.ReadDocument(doc, fileKind, Version, knownKeys...)
	if reader.Err != nil {
		return nil, reader.Err
	}
	// An unknown key is an error, because a misspelt "status" would silently disable a check.
	if len(reader.UnknownKeys) > 0 {
		return nil, reader.UnknownKeys[0]
	}
	r := &Replay{}
	r.readSettings(&reader, root)
	r.readMoves(&reader, root)
	readExtraKeys(&reader, root)
	if reader.Err != nil {
		return nil, reader.Err
	}
	return r, nil
}

// readSettings reads the keys level, params, status, intended and seed.
func (r *Replay) readSettings(reader *yamldoc.Reader, root *yamldoc.Node) {
	levelEntry := reader.RequireEntry(yamldoc.Entry{Value: root}, "level", "cellar.yaml")
	r.Level = strings.TrimSpace(reader.ReadString(levelEntry))
	r.Params = reader.ReadValues(root.Entry("params"))
	r.Status = strings.ToLower(strings.TrimSpace(reader.ReadString(root.Entry("status"))))
	r.IsIntended = reader.ReadBool(root.Entry("intended"))
	if seedEntry := root.Entry("seed"); seedEntry.Value != nil {
		var err error
		r.Seed, err = strconv.ParseUint(reader.ReadString(seedEntry), 10, 64)
		if err != nil {
			reader.ReportTypeError(seedEntry, "a whole number, 0 or more")
		}
	}
	statuses := []string{"won", "lost", "playing"}
	if r.Status != "" && !slices.Contains(statuses, r.Status) {
		reader.ReportErrorf(root.Get("status").Pos(), "%s", diag.FormatUnknownName("status", r.Status, statuses))
	}
}

// readMoves reads the keys moves and digests.
func (r *Replay) readMoves(reader *yamldoc.Reader, root *yamldoc.Node) {
	movesEntry := reader.RequireEntry(yamldoc.Entry{Value: root}, "moves", "right right up")
	var err error
	r.Moves, err = game.ParseMoves(reader.ReadString(movesEntry))
	if errors.Is(err, memorycap.ErrExceeded) && reader.Err == nil {
		reader.Err = fmt.Errorf("%s: %w", movesEntry.Pos(), err) // keeps the cause, so that a save is not taken for damaged
	}
	reader.ReportError(movesEntry.Pos(), err)
	digestsEntry := root.Entry("digests")
	for word := range strings.FieldsSeq(reader.ReadString(digestsEntry)) {
		digest, err := parseDigest(word)
		reader.ReportError(digestsEntry.Pos(), err)
		r.Digests = append(r.Digests, digest)
	}
	if len(r.Digests) > 0 && len(r.Digests) != len(r.Moves)+1 {
		reader.ReportErrorf(digestsEntry.Pos(), "these digests are for %d moves, and there are %d; remove the digests, or record the game again",
			len(r.Digests)-1, len(r.Moves))
	}
}

func parseDigest(word string) (Digest, error) {
	value, err := strconv.ParseUint(word, 16, 16)
	if err != nil || len(word) != 4 {
		return 0, fmt.Errorf("a digest is four hexadecimal digits, not %.20q", word)
	}
	return Digest(value), nil
}

// String returns four hexadecimal digits.
func (d Digest) String() string { return hex.EncodeToString([]byte{byte(d >> 8), byte(d)}) }

// Encode returns the content of a replay file.
func (r *Replay) Encode() []byte {
	data := fmt.Appendf(nil, "version: %d\nlevel: %s\nseed: %d\n", Version, formatInline(r.Level), r.Seed)
	if len(r.Params) > 0 {
		data = fmt.Appendf(data, "params: %s\n", formatInline(r.Params))
	}
	if r.Status != "" {
		data = fmt.Appendf(data, "status: %s\n", r.Status)
	}
	if r.IsIntended {
		data = append(data, "intended: true\n"...)
	}
	data = appendWords(data, "moves", strings.Fields(game.FormatMoves(r.Moves)))
	if len(r.Digests) == 0 {
		return data
	}
	words := make([]string, len(r.Digests))
	for i, digest := range r.Digests {
		words[i] = digest.String()
	}
	return appendWords(data, "digests", words)
}

// formatInline formats plain data as one line of YAML.
func formatInline(value any) string { return yamldoc.FormatLine(yamldoc.NewNode(value)) }

// appendWords appends to data the YAML entry key, whose value is a block scalar of words.
func appendWords(data []byte, key string, words []string) []byte {
	if len(words) == 0 {
		return fmt.Appendf(data, "%s: \"\"\n", key)
	}
	const maxLineWidth = 100
	data = fmt.Appendf(data, "%s: |", key)
	lineWidth := maxLineWidth // so that the first word starts a line
	for _, word := range words {
		if lineWidth+1+len(word) > maxLineWidth {
			data = append(data, "\n "...)
			lineWidth = 1
		}
		data = append(data, ' ')
		data = append(data, word...)
		lineWidth += 1 + len(word)
	}
	return append(data, '\n')
}
