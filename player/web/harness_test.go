package web

import (
	"archive/zip"
	"bytes"
	"context"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"tilery/internal/must"
	"tilery/maps"
)

// browserStorage is the storage that the tabs of one test share. Its keys are in the order of their last writes.
type browserStorage struct {
	keys     []string
	texts    map[string]string
	isLocked map[string]bool
}

func newBrowserStorage() *browserStorage {
	return &browserStorage{texts: map[string]string{}, isLocked: map[string]bool{}}
}

func (s *browserStorage) ListKeys(prefix string) []string {
	keys := slices.DeleteFunc(slices.Clone(s.keys), func(key string) bool { return !strings.HasPrefix(key, prefix) })
	slices.Reverse(keys)
	return keys
}

func (s *browserStorage) ReadText(key string) (string, bool) {
	text, exists := s.texts[key]
	return text, exists
}

func (s *browserStorage) WriteText(key, text string) {
	s.RemoveKey(key)
	s.keys = append(s.keys, key)
	s.texts[key] = text
}

func (s *browserStorage) AppendText(key, text string) { s.WriteText(key, s.texts[key]+text) }

func (s *browserStorage) RemoveKey(key string) {
	s.keys = slices.DeleteFunc(s.keys, func(other string) bool { return other == key })
	delete(s.texts, key)
}

func (s *browserStorage) AcquireLock(key string, _ bool) bool {
	wasLocked := s.isLocked[key]
	s.isLocked[key] = true
	return !wasLocked
}

func (s *browserStorage) ReleaseLock(key string) { delete(s.isLocked, key) }

// tab is a [Page] with a running engine. It must be used inside synctest.Test.
type tab struct {
	*browserStorage
	engine *Engine
	stop   context.CancelFunc

	// Update is the latest one. art and tiles accumulate its boards, as the page does.
	*Update
	art   []Art
	tiles []int32
	// updates has those since the last request.
	updates []*Update
}

func (tab *tab) ShowUpdate(update *Update) {
	tab.Update = update
	tab.updates = append(tab.updates, update)
	if update.Board == nil {
		return
	}
	if update.Board.Atlas.IsReset {
		tab.art = nil
	}
	tab.art = append(tab.art, update.Board.Atlas.Art...)
	if update.Board.HasChanged {
		tab.tiles = update.Board.Tiles
	}
}

func openTab(t *testing.T, storage *browserStorage, settings Settings, files fs.FS, link Link) *tab {
	ctx, stop := context.WithCancel(t.Context())
	opened := &tab{browserStorage: storage, stop: stop}
	opened.engine = NewEngine(opened, settings, zipFiles(t, files))
	go opened.engine.Run(ctx)
	opened.sendRequest(Request{Kind: RequestOpen, Link: link})
	return opened
}

func openBuiltin(t *testing.T, storage *browserStorage, name string, link Link) *tab {
	return openTab(t, storage, Settings{BuiltinName: name}, must.Get(fs.Sub(maps.FS, name))(t), link)
}

// sendRequest returns once the engine is idle.
func (tab *tab) sendRequest(request Request) {
	tab.updates = nil
	tab.engine.PostRequest(request)
	synctest.Wait()
}

func (tab *tab) pressKeys(names string) {
	for name := range strings.FieldsSeq(names) {
		tab.sendRequest(Request{Kind: RequestKey, Name: name})
	}
}

// advanceClock runs the timers that are due within duration of fake time.
func advanceClock(duration time.Duration) {
	time.Sleep(duration)
	synctest.Wait()
}

// crashTab ends the tab as a reload does: its locks are released, and the engine saves nothing more.
func (tab *tab) crashTab() {
	clear(tab.isLocked)
	tab.browserStorage = newBrowserStorage()
	tab.stop()
	synctest.Wait()
}

// listGlyphsAt returns the glyphs that are drawn in a cell, from bottom to top.
func (tab *tab) listGlyphsAt(x, y int32) []string {
	var glyphs []string
	for tile := range slices.Chunk(tab.tiles, valuesPerTile) {
		if tile[1] == x && tile[2] == y {
			glyphs = append(glyphs, strings.TrimSpace(tab.art[tile[0]].Glyph))
		}
	}
	return glyphs
}

func zipFiles(t *testing.T, files fs.FS) []byte {
	var buffer bytes.Buffer
	writer := zip.NewWriter(&buffer)
	if err := writer.AddFS(files); err != nil {
		t.Fatal(err)
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return buffer.Bytes()
}

// newCorridorPack returns a pack whose two levels are a row of five cells, with the player at its left end.
// rulesCode can add to the table rules.
func newCorridorPack(rulesCode string) fstest.MapFS {
	const level = `version: 1
size: [5, 1]
layers:
  floor: {legend: {",": floor}, rows: ",,,,,"}
  mob: {cells: [{at: [0, 0], tile: player}]}
`
	const tileset = `version: 1
tiles:
  floor: {glyph: ".", bg: navy}
  player: {glyph: "@", layer: mob}
`
	return fstest.MapFS{
		"pack.yaml":       newFile("version: 1\nname: Corridor\nrules: rules.lua\ntileset: tiles.yaml\nlevels: [levels/one.yaml, levels/two.yaml]\n"),
		"tiles.yaml":      newFile(tileset),
		"levels/one.yaml": newFile(level),
		"levels/two.yaml": newFile(level),
		"rules.lua":       newFile("local rules = { on_move = require('walk').on_move }\n" + rulesCode + "\nreturn rules\n"),
	}
}

func newFile(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

// replaceText replaces old in the file at name.
func replaceText(files fstest.MapFS, name, old, replacement string) {
	files[name] = newFile(strings.Replace(string(files[name].Data), old, replacement, 1))
}

func expectEqual[T comparable](t *testing.T, subject string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Errorf("%s is %+v; expected %+v", subject, actual, expected)
	}
}

func expectContains(t *testing.T, subject, actual, expectedPart string) {
	t.Helper()
	if !strings.Contains(actual, expectedPart) {
		t.Errorf("%s is %q; expected it to contain %q", subject, actual, expectedPart)
	}
}
