package mapfile_test

import (
	"slices"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
)

func TestChangingFrameCountKeepsComments(t *testing.T) {
	const header = "size: [1, 1]\ntiles:\n  orb:\n    sprite:\n      palette: {a: red, b: blue}\n"
	const still = "      # Above.\n      pixels: | # Inline.\n        aa\n"
	const animated = `      frames:
        # First.
        - pixels: | # Red.
            aaaa
        # Second.
        - pixels: |
            bbbb
        # Third.
        - pixels: |
            abab
`
	for _, test := range []struct {
		name, sprite string
		newFrames    string // one row for each frame
		expected     string // comments and rows, in file order
	}{
		{"animate", still, "aa bb", "Above. Inline. aa bb"},
		{"edit and insert", animated, "aaab aaaa bbba abab", "aaab First. Red. aaaa Second. bbba Third. abab"},
		{"edit and delete", animated, "bbba abab", "Second. bbba Third. abab"},
		{"delete all but one", animated, "bbbb", "Red. Second. Third. First. bbbb"},
		{"animate inherited pixels", "      <<: {pixels: aaa}\n", "aa bb", "aa bb"},
		{"animate anchored pixels", "      pixels: &p aaa # Inline.\n  copy: {sprite: {palette: {a: red}, pixels: *p}}\n", "aa bb", "Inline. aa bb"},
	} {
		t.Run(test.name, func(t *testing.T) {
			file := loadText(t, header+test.sprite)
			local := file.Map.Tileset().LocalDefinitions()
			local.Tiles = slices.Clone(local.Tiles)
			sprite := &tilemap.Sprite{Palette: local.Tiles[0].Sprite.Palette}
			for row := range strings.FieldsSeq(test.newFrames) {
				sprite.Frames = append(sprite.Frames, tilemap.Frame{Rows: []string{row}})
			}
			local.Tiles[0].Sprite = sprite
			tileset := must.Get(tilemap.CombineDefinitions(file.Map.Tileset().SharedDefinitions(), local))(t)
			must.Do(t, file.Map.SetTileset(tileset))

			text := encodeFile(t, file)
			words := slices.DeleteFunc(strings.Fields(text), func(word string) bool {
				return !strings.HasSuffix(word, ".") && strings.Trim(word, "ab") != ""
			})
			if actual := strings.Join(words, " "); actual != test.expected {
				t.Errorf("got %q, expected %q, in:\n%s", actual, test.expected, text)
			}
			if frameCount := len(loadText(t, text).Map.Tileset().FindTile("orb").Sprite.Frames); frameCount != len(sprite.Frames) {
				t.Errorf("the saved sprite has %d frames, expected %d, in:\n%s", frameCount, len(sprite.Frames), text)
			}
		})
	}
}
