// Package editortest holds the fixtures and assertions that the tests of the editor and of its
// terminal front end share. Only tests may import it.
package editortest

import (
	"strings"
	"testing"

	"tilery/editor"
	"tilery/internal/must"
)

// RoomLayers is the end of the text of a 7×5 map: a walled room with the player at 1,1.
// The caller appends the cells of the trigger layer.
const RoomLayers = `layers:
  floor:
    legend: {"#": wall, ",": floor}
    rows: |
      #######
      #,,,,,#
      #,,,,,#
      #,,,,,#
      #######
  mob:
    cells:
      - {at: [1, 1], tile: player}
  trigger:
    cells:
`

// MapAssertions checks the current map of an editor, in the form in which it would be saved.
type MapAssertions struct {
	t      testing.TB
	editor *editor.Editor
}

// NewMapAssertions returns assertions on e that fail t.
func NewMapAssertions(t testing.TB, e *editor.Editor) MapAssertions { return MapAssertions{t, e} }

// EncodeMap returns the map's text.
func (a MapAssertions) EncodeMap() string {
	a.t.Helper()
	return string(must.Get(a.editor.Document().File.Encode())(a.t))
}

// AssertEncodedEqual fails the test unless the map's text is expected.
func (a MapAssertions) AssertEncodedEqual(expected string) {
	a.t.Helper()
	if actual := a.EncodeMap(); actual != expected {
		a.t.Fatalf("the map is\n%s\nexpected\n%s", actual, expected)
	}
}

// AssertEncodedContains fails the test unless the map's text contains each of substrings.
func (a MapAssertions) AssertEncodedContains(substrings ...string) {
	a.t.Helper()
	actual := a.EncodeMap()
	for _, substring := range substrings {
		if !strings.Contains(actual, substring) {
			a.t.Fatalf("no %q in\n%s", substring, actual)
		}
	}
}
