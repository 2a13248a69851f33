package main

import (
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tilery/internal/must"
)

func TestGIFShowsFramesAndCards(t *testing.T) {
	directory := t.TempDir()
	for name, text := range map[string]string{
		"one.yaml":        "size: [12, 6]\nrules: rules.lua\n",
		"one.replay.yaml": "level: one.yaml\nseed: 1\nmoves: right\n",
		"rules.lua": `return { on_move = function()
  map.set("floor", 0, 0, "wall")
  game.show_frame(300)
  game.show_card("Chapter", "Two words")
  map.set("floor", 1, 0, "wall")
end }`,
	} {
		must.Do(t, os.WriteFile(filepath.Join(directory, name), []byte(text), 0o600))
	}
	runInDirectory(t, directory, "tilery", "export", "one.replay.yaml", "-o", "one.gif")

	file := must.Get(os.Open(filepath.Join(directory, "one.gif")))(t)
	defer file.Close()
	delays := must.Get(gif.DecodeAll(file))(t).Delay
	if expected := []int{150, 30, 210, 150}; !slices.Equal(delays, expected) {
		t.Errorf("got the delays %v, expected %v: the start, the frame, the card and the end", delays, expected)
	}
}
