package yamldoc

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"tilery/internal/diag"
)

// Reader extracts typed values from entries. An absent or invalid entry gives the
// zero value, so that a caller can read many entries and then check Err once.
type Reader struct {
	Err         error         // the first error
	UnknownKeys []*diag.Error // a warning for each key that Record did not expect
}

// ReportErrorf sets Err to an error at pos, unless Err is already set.
func (r *Reader) ReportErrorf(pos diag.Pos, format string, args ...any) {
	if r.Err == nil {
		r.Err = diag.Errorf(pos, format, args...)
	}
}

// ReportError reports err at pos, unless err is nil.
func (r *Reader) ReportError(pos diag.Pos, err error) {
	if err != nil {
		r.ReportErrorf(pos, "%v", err)
	}
}

// ReportTypeError reports that the value of entry does not match expected, a phrase such as "a number".
func (r *Reader) ReportTypeError(entry Entry, expected string) {
	value := entry.Value
	switch {
	case value.Kind == Null && value.TrailingComment() != "":
		r.ReportErrorf(value.Pos(), "%s has no value, because # starts a comment; put the value in quotes, or below a |", entry.Name())
	case value.Kind == Null && value.Text != "":
		r.ReportErrorf(value.Pos(), "%s has no value, because YAML reads %s as null; put it in quotes, or below a |", entry.Name(), value.Text)
	case value.Kind == Null && entry.indent == flowIndent && entry.Key != nil && !strings.HasPrefix(value.doc.text[entry.Key.end:], ":"):
		r.ReportErrorf(entry.Pos(), "%.40q has no value; put text that contains a comma in quotes, and a space after each colon", entry.Name())
	case value.Kind == Null:
		r.ReportErrorf(entry.Pos(), "%s has no value; give it %s, or remove it (lines that start with # are comments, unless they are below a |)",
			entry.Name(), expected)
	default:
		r.ReportErrorf(value.Pos(), "%s must be %s, not %s", entry.Name(), expected, describeValue(value))
	}
}

func describeValue(n *Node) string {
	switch n.Kind {
	case Grid:
		return "rows"
	case List:
		return "a list"
	case Map:
		return "keys and values"
	}
	return fmt.Sprintf("%.40q", n.Text)
}

// checkKind reports whether entry is present and has one of kinds. Another kind is an error.
func (r *Reader) checkKind(entry Entry, expected string, kinds ...Kind) bool {
	if entry.Value == nil {
		return false
	}
	if !slices.Contains(kinds, entry.Value.Kind) {
		r.ReportTypeError(entry, expected)
		return false
	}
	return true
}

// ReadDocument returns the root of doc, which must be a map with an optional version
// from 1 to maxVersion. description names the format in errors, as in "a map".
// keys are the other known keys, with the most typical ones first.
func (r *Reader) ReadDocument(doc *Doc, description string, maxVersion int, keys ...string) *Node {
	root := doc.Root
	if root.Is(String) && strings.HasPrefix(root.Text, keys[0]+":") {
		r.ReportErrorf(root.Pos(), "put a space after each colon, as in `%s: `", keys[0])
	}
	if !root.Is(Map) {
		typicalKeys := strings.Join(keys[:min(2, len(keys))], " and ")
		r.ReportErrorf(diag.Pos{File: doc.name, Line: 1, Column: 1}, "this is not %s, which has keys such as %s", description, typicalKeys)
		return nil
	}
	versionEntry := root.Entry("version")
	version := r.ReadInt(versionEntry)
	if version > maxVersion {
		r.ReportErrorf(versionEntry.Value.Pos(), "this file has version %s, and this Tilery reads up to version %d; get a newer Tilery",
			versionEntry.Value.Text, maxVersion)
	} else if versionEntry.Value != nil && version < 1 {
		r.ReportTypeError(versionEntry, "at least 1")
	}
	return r.ReadRecord(Entry{Value: root}, append(keys, "version")...)
}

// ReadRecord returns the map in entry, or nil. It adds each key that is not among knownKeys to Unknown.
func (r *Reader) ReadRecord(entry Entry, knownKeys ...string) *Node {
	fields := r.ReadMap(entry)
	if fields == nil {
		return nil
	}
	for _, field := range fields {
		if !slices.Contains(knownKeys, field.Key.Text) {
			r.UnknownKeys = append(r.UnknownKeys, diag.Errorf(field.Pos(), "%s", diag.FormatUnknownName("key", field.Key.Text, knownKeys)))
		}
	}
	return entry.Value
}

// RequireEntry returns the entry for key in the map of parent. If there is none, it
// reports an error that shows exampleValue.
func (r *Reader) RequireEntry(parent Entry, key, exampleValue string) Entry {
	entry := parent.Value.Entry(key)
	if entry.Value != nil {
		return entry
	}
	for _, other := range parent.Value.Entries() {
		if strings.EqualFold(other.Name(), key) {
			r.ReportErrorf(other.Pos(), "%s", diag.FormatUnknownName("key", other.Name(), []string{key}))
		} else if strings.HasPrefix(other.Name(), key+":") {
			r.ReportErrorf(other.Pos(), "put a space after each colon, as in `%s: %s`", key, exampleValue)
		}
	}
	r.ReportErrorf(parent.Pos(), "%s is missing; add it, as in `%s: %s`", key, key, exampleValue)
	return entry
}

// ReadMap returns the entries of a map. Null counts as an empty map.
func (r *Reader) ReadMap(entry Entry) []Entry {
	if r.checkKind(entry, "keys and values, as in {key: value}", Map, Null) {
		return entry.Value.Entries()
	}
	return nil
}

// ReadList returns the items of a list. Null counts as an empty list.
func (r *Reader) ReadList(entry Entry) []Entry {
	if r.checkKind(entry, "a list, with a - before each item or as in [a, b]", List, Null) {
		return entry.Value.Entries()
	}
	return nil
}

// ReadString returns a scalar as it is written, so 007 and true are valid strings.
func (r *Reader) ReadString(entry Entry) string {
	if r.checkKind(entry, "text (in quotes, or below a |)", String, Number, Bool) {
		return entry.Value.Text
	}
	return ""
}

// ReadStrings returns a list of strings. A single string counts as a list of one.
func (r *Reader) ReadStrings(entry Entry) (texts []string) {
	if entry.Value.Is(String) {
		return []string{entry.Value.Text}
	}
	for _, item := range r.ReadList(entry) {
		texts = append(texts, r.ReadString(item))
	}
	return texts
}

// ReadBool returns a boolean. It also accepts yes, no, on and off, in any letter case.
func (r *Reader) ReadBool(entry Entry) bool {
	const expected = "true or false"
	if !r.checkKind(entry, expected, Bool, String) {
		return false
	}
	switch strings.ToLower(entry.Value.Text) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
		return false
	}
	r.ReportTypeError(entry, expected)
	return false
}

// ReadNumber returns a number, which may be quoted.
func (r *Reader) ReadNumber(entry Entry) float64 { return r.readFloat(entry, "a number") }

// ReadInt returns an integer, which may be quoted.
func (r *Reader) ReadInt(entry Entry) int {
	const expected = "a whole number"
	number := r.readFloat(entry, expected)
	if number != math.Trunc(number) || math.Abs(number) > min(maxExactInteger, math.MaxInt) {
		r.ReportTypeError(entry, expected)
		return 0
	}
	return int(number)
}

func (r *Reader) readFloat(entry Entry, expected string) float64 {
	if !r.checkKind(entry, expected, Number, String) {
		return 0
	}
	if resolvePlainKind(entry.Value.Text) != Number {
		r.ReportTypeError(entry, expected)
		return 0
	}
	return parseFloat(entry.Value.Text)
}

// ReadValues returns a map of plain data, as [Node.Value] does, or nil if it is empty.
// A key with a null value is an error.
func (r *Reader) ReadValues(entry Entry) map[string]any {
	fields := r.ReadMap(entry)
	if len(fields) == 0 {
		return nil
	}
	for _, field := range fields {
		if field.Value.Kind == Null {
			r.ReportTypeError(field, "a value")
		}
	}
	return entry.Value.Value().(map[string]any)
}
