package editor_test

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/tools"
	"tilery/internal/must"
	"tilery/tilemap"
)

// blockTool fills its rectangle with a param's tile, on the floor.
const blockTool = `return {
  title = "Block", help = "Fill a rectangle", gesture = "rect",
  params = { { name = "with", type = "tile", default = "water" } },
  run = function(c)
    map.fill("floor", map.rect(c.start_x, c.start_y, c.x - c.start_x + 1, c.y - c.start_y + 1), c.params.with)
  end,
}`

// formatTool returns a tool whose function run has body, which starts on line 2.
func formatTool(gesture, body string) string {
	return `return { gesture = "` + gesture + `", run = function(c)` + "\n" + body + "\nend }"
}

// startToolSession opens roomMap, with code as the tool "sample".
func startToolSession(t *testing.T, code string) *session {
	s := startSession(t, "a.yaml", roomMap)
	must.Do(t, os.Mkdir(s.getPath("tools"), 0o755))
	s.writeFile("tools/sample.lua", code)
	return s
}

func (s *session) countTiles(name string) int {
	m := s.Document().Map()
	return m.CountTiles(tilemap.Match{must.Get(m.Tileset().FindID(name))(s.t)})
}

// encodePreview returns the text of the map as the preview shows it, or "" if there is no preview.
// The clock is fake, so that load on the machine cannot make the preview time out.
func (s *session) encodePreview(t *testing.T) (text string) {
	synctest.Test(t, func(*testing.T) { s.Toolbox.RunPreview(func() { text = s.EncodeMap() }) })
	return text
}

func TestLuaToolHasParamsPreviewAndOneUndoStep(t *testing.T) {
	s := startToolSession(t, blockTool)
	s.runCommands("tool sample; tool-params")
	s.submitForm(dialog.Values{"with": "lava"})
	s.runCommands("goto 2,1; apply; goto 4,2")
	preview := s.encodePreview(t)
	s.AssertEncodedEqual(roomMap)
	s.runCommands("apply")
	s.AssertEncodedEqual(preview)
	assertEqual(t, "the painted cells", s.countTiles("lava"), 6)
	assertEqual(t, "the undo steps", s.undoAll(), 1)
	s.AssertEncodedEqual(roomMap)
	s.assertRejected("tool sample wit=sand", `did you mean "with"`)
}

func TestLuaToolReceivesEditorState(t *testing.T) {
	s := startToolSession(t, formatTool("none", `print(c.x, c.y, c.start_x, c.layer, c.tile, c.selection and #c.selection, c.preview)`))
	s.runCommands("tile coin; goto 1,1; tool sample")
	s.assertStatus("1 1 1 doodad coin nil false")
	s.runCommands("select; apply; goto 3,2; tool sample")
	s.assertStatus("3 2 3 doodad coin 6 false")
}

func TestLuaStrokeVisitsEachCellAndFailsAsAWhole(t *testing.T) {
	s := startToolSession(t, formatTool("stroke", `assert(c.y < 3 and c.start_x == 1) map.set("doodad", c.x, c.y, not map.get("doodad", c.x, c.y) and "coin" or nil)`))
	s.runCommands("tool sample")
	s.dragThrough(tilemap.Pt(1, 2), tilemap.Pt(3, 2), tilemap.Pt(9, 2))
	assertEqual(t, "the painted cells", s.countTiles("coin"), 6)
	assertEqual(t, "the undo steps", s.undoAll(), 1)
	s.HandlePress(tilemap.Pt(1, 1))
	s.HandleDrag(tilemap.Pt(1, 3))
	s.HandleDrag(tilemap.Pt(1, 2))
	s.assertStatus("tools/sample.lua:2")
	s.AssertEncodedEqual(roomMap)
}

func TestLuaToolRespectsLocksAndSelection(t *testing.T) {
	for name, setup := range map[string]string{"cells": "", "with a new layer": `map.add_layer("roof") map.fill("roof", "@all", "mist")`} {
		t.Run(name, func(t *testing.T) {
			s := startToolSession(t, formatTool("none", setup+` map.fill("floor", "@all", "sand") map.set_prop("floor", 2, 1, "depth", 3) map.set("trigger", 5, 3, nil)`))
			s.runCommands("layer floor; lock")
			s.assertRejected("tool sample", "the floor layer is locked")
			s.runCommands("unlock; hide")
			s.assertRejected("tool sample", "the floor layer is hidden")
			s.AssertEncodedEqual(roomMap)
			s.runCommands("show; goto 1,1; select; apply; goto 2,2; apply; tool sample")
			s.assertStatus("outside the selection")
			assertEqual(t, "the painted cells", s.countTiles("sand"), 4)
			assertEqual(t, "the cells of the new layer", s.countTiles("mist"), 4*min(len(setup), 1))
			s.AssertEncodedContains("depth: 3", "name: trap")
			assertEqual(t, "the undo steps", s.undoAll(), 1)
			s.AssertEncodedEqual(roomMap)
		})
	}
}

func TestConsoleRespectsLocksAndSelection(t *testing.T) {
	const fill = `lua map.fill("floor", "@all", "sand")`
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("layer floor; lock")
	s.assertRejected(fill, "the floor layer is locked")
	s.assertRejected("lua map.resize(3, 3)", "cannot resize")
	s.runCommands(`unlock; goto 1,1; select; apply; goto 2,2; apply; lua map.set("floor", 0, 0, "sand")`)
	assertEqual(t, "whether a discarded change modifies the map", s.Document().IsDirty(), false)
	s.runCommands(fill)
	assertEqual(t, "the painted cells", s.countTiles("sand"), 4)
}

func TestLuaToolErrorsShowLineAndKeepMap(t *testing.T) {
	const paint = `map.set("floor", 1, 1, "lava") `
	for code, expected := range map[string]string{
		formatTool("none", paint+`error("broken")`):                     "tools/sample.lua:2: broken",
		formatTool("none", paint+`print(c.selected)`):                   "tools/sample.lua:2: unknown field of context",
		formatTool("none", paint+`io.open("x")`):                        "tools/sample.lua:2",
		formatTool("none", paint+`while true do map.where("@all") end`): "tools/sample.lua:2: the script ran too long",
		formatTool("none", `x = = 1`):                                   "tools/sample.lua:2",
		"\n" + formatTool("rectangle", ""):                              "tools/sample.lua:2: tool: unknown gesture",
		paint + "\nreturn {}":                                           "tools/sample.lua:2: a tool must return",
		`return { params = { { name = "a\27b" } }, run = print }`:       "must be one word",
		`return { param = {}, run = print }`:                            `did you mean "params"`,
	} {
		s := startToolSession(t, code)
		s.assertRejected("tool sample", expected)
		s.AssertEncodedEqual(roomMap)
	}
}

func TestFailedPreviewShowsLineAndKeepsMap(t *testing.T) {
	s := startToolSession(t, formatTool("click", `map.set("floor", c.x, c.y, "lava") while c.preview and c.x == 0 do pcall(print) end`))
	s.runCommands("tool sample; goto 0,0")
	assertEqual(t, "the preview", s.encodePreview(t), "")
	assertEqual(t, "the activity", s.Toolbox.DescribeActivity(), "tools/sample.lua:2: too slow for a preview")
	s.runCommands("goto 0,1")
	assertEqual(t, "the second preview", s.encodePreview(t), "")
	s.runCommands("goto 1,1")
	assertEqual(t, "the suspended preview", s.encodePreview(t), "")
	s.AssertEncodedEqual(roomMap)
	s.runCommands("apply; goto 2,1")
	assertEqual(t, "whether previews have resumed", s.encodePreview(t) != "", true)
}

func TestLuaToolsAreListedWithoutRunning(t *testing.T) {
	s := startToolSession(t, "error('ran')\nlocal tool = { title = 'Evil\\27[2J', help = 'Two\\nlines' }\nreturn tool")
	s.writeFile("tools/save.lua", formatTool("none", `print("the tool")`))
	s.writeFile("tools/plain.lua", `print(1)`)
	s.writeFile("tools/_helpers.lua", `return {}`)
	s.writeFile(".keys.yaml", "keys: {f9: tool save}")
	s.RunAction(s.LoadKeymap)
	s.runCommands("commands")
	assertEqual(t, "the palette's text", s.menu.Search("evil")[0].Detail, "Evil�[2J: Two lines (from the pack)")
	command.ShowMainMenu(s.Context)
	s.selectMenuItem("Lua tools")
	var labels []string
	for _, item := range s.listMenuItems() {
		labels = append(labels, strings.TrimPrefix(item.Label, "tool "))
	}
	assertEqual(t, "the menu", strings.Join(labels, " "), "tool house outline road sample save scatter tool-params tool-edit")
	s.HandleKey("f9")
	s.assertStatus("the tool")
	assertEqual(t, "the group of :save", s.Registry.FindCommand("save").Group, "Files")
}

func TestLuaToolReloadsWithItsModules(t *testing.T) {
	s := startToolSession(t, formatTool("click", `map.set("floor", c.x, c.y, require("material"))`))
	s.writeFile("material.lua", `return "sand"`)
	s.runCommands("tool sample; goto 2,2")
	assertEqual(t, "whether the preview has sand", strings.Contains(s.encodePreview(t), "sand"), true)
	s.writeFile("material.lua", `return "ice"`)
	s.RunTick()
	assertEqual(t, "whether the preview has ice", strings.Contains(s.encodePreview(t), "ice"), true)
	s.writeFile("tools/sample.lua", "return {\n= }")
	s.RunTick()
	s.assertStatus("tools/sample.lua:2")
	s.assertRejected("apply", "tools/sample.lua:2")
	s.writeFile("tools/sample.lua", blockTool)
	s.RunTick()
	s.dragThrough(tilemap.Pt(2, 1), tilemap.Pt(3, 1))
	assertEqual(t, "the painted cells", s.countTiles("water"), 2)
}

func TestLuaToolCallsSolver(t *testing.T) {
	s := startToolSession(t, formatTool("none", `map.set_script("trigger", 5, 3, "on_enter", "game.win()") print(map.solve().outcome)`))
	s.runCommands("tool sample")
	s.assertStatus("solved")
}

func TestEditToolCopiesExampleIntoPack(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("tool-edit road; tool-edit square; goto 1,1; tile sand; tool square size=2; apply")
	assertEqual(t, "whether the copy is the example", strings.Contains(s.readFile("tools/road.lua"), "lay_road"), true)
	assertEqual(t, "the painted cells", s.countTiles("sand"), 4)
	s.assertRejected("tool-edit ../x", "one word")
}

func TestExampleToolsMatchTheirPreviews(t *testing.T) {
	for _, example := range []struct {
		commands, tileName string
		expectedCount      int
	}{
		{"tile rampart; tool house; goto 1,1; apply; goto 5,4", "boards", 7},
		{"tile hedge; tool house side=none; goto 1,1; apply; goto 5,4", "hedge", 14},
		{"tool road; goto 0,0; apply; goto 7,0", "dirt", 8},
		{"tool road; goto 7,5; apply; goto 11,5", "bridge", 1},
		{"tile sand; tool outline; goto 9,5", "sand", 20},
		{"tile sand; tool outline side=inside; goto 0,0", "sand", 34},
		{"tile tree; tool scatter spacing=1; goto 7,0; apply; goto 11,1", "tree", 8},
		{"tile tree; tool scatter spacing=20; goto 0,0; apply; goto 11,9", "tree", 1},
	} {
		t.Run(example.commands, func(t *testing.T) {
			s := startSession(t, "a.yaml", formatBlankMap("12, 10"))
			s.runCommands(`lua map.fill("floor", "@all", "grass") map.fill("floor", map.rect(9, 0, 1, 10), "water"); ` + example.commands)
			preview := s.encodePreview(t)
			s.runCommands("apply")
			s.AssertEncodedEqual(preview)
			assertEqual(t, "the cells with "+example.tileName, s.countTiles(example.tileName), example.expectedCount)
		})
	}
}

// BenchmarkLuaToolPreview measures the preview of each example after a move of the cursor.
func BenchmarkLuaToolPreview(b *testing.B) {
	for _, size := range []string{"100", "1024", "4096"} {
		for _, name := range []string{"house", "road", "outline", "scatter"} {
			b.Run(size+"/"+name, func(b *testing.B) {
				s := startSession(b, "a.yaml", formatBlankMap(size+", "+size))
				s.runCommands(`lua map.fill("floor", "@all", "grass") map.fill("floor", map.rect(28, 14, 8, 5), "sand")`)
				s.runCommands("tile tree; tool " + name)
				if s.Toolbox.Tool().Info().GestureKind == tools.Span {
					s.runCommands("goto 1,1; apply")
				}
				moveCount := 0
				for b.Loop() {
					moveCount++
					s.Toolbox.SetCursor(tilemap.Pt(30+moveCount%2, 16))
					isRendered := false
					s.Toolbox.RunPreview(func() { isRendered = true })
					if !isRendered {
						b.Fatal(s.Toolbox.DescribeActivity())
					}
				}
			})
		}
	}
}
