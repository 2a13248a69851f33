package tui

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"tilery/internal/must"
)

func TestScriptEditorChecksHighlightsAndSaves(t *testing.T) {
	f := newFixture(t, roomMap)
	f.TypeText("jllc\nif x then\n\ty = 1 +")
	f.AssertVisible("line 3:")
	if f.StyleAt(f.FindText("if x")) == f.StyleAt(f.FindText("x then")) {
		t.Error("a keyword looks like a name")
	}
	f.PressKeys("backspace backspace enter backspace backspace")
	f.PasteText("end -- 界")
	f.AssertVisible("The syntax is good")
	f.PressKeys("left delete up home ctrl+k ctrl+z esc")
	f.AssertEncodedContains("on_enter: |\n          game.say(\"Click.\")\n          if x then\n            y = 1\n          end --\n")
	f.TypeText("cjunk")
	f.PressKeys("ctrl+q u")
	f.AssertEncodedEqual(roomMap)
}

func TestTextFromFailedExternalEditorIsKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	for exitStatus, expectedMessage := range []string{"The syntax is good", "the text editor"} {
		t.Setenv("VISUAL", fmt.Sprintf(`sh -c 'echo "game.win()" > "$0"; exit %d'`, exitStatus))
		f := newFixture(t, roomMap)
		f.PressKeys("j l l c ctrl+e")
		f.AssertVisible(expectedMessage)
		f.PressKeys("esc")
		f.AssertEncodedContains("game.win()")
	}
}

func TestLongLineWrapsBetweenWords(t *testing.T) {
	f := newFixture(t, roomMap)
	f.TypeText("jllc -- " + strings.Repeat("caterpillar ", 12) + strings.Repeat("x", 100))
	if text := f.Text(); strings.Count(text, "caterpillar") != 12 || !strings.Contains(text, strings.Repeat("x", 60)) {
		t.Errorf("the screen is\n%s", text)
	}
}

func TestEditorThatExitsAtOnceKeepsItsFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	t.Setenv("TMPDIR", t.TempDir())
	t.Setenv("VISUAL", `sh -c 'printf %s "$0" > edited-path'`)
	f := newFixture(t, roomMap)
	f.PressKeys("j l l c ctrl+e")
	f.AssertVisible("Keep this dialog open")
	path := string(must.Get(os.ReadFile("edited-path"))(t))
	saveInEditor := func(text string) {
		must.Do(t, os.WriteFile(path, []byte(text), 0o600))
	}
	saveInEditor("game.lose()")
	f.WaitForText("game.lose()")
	saveInEditor("game.win()") // just before the dialog closes
	f.PressKeys("esc")
	f.AssertEncodedContains("game.win()")
	if _, err := os.Stat(path); err != nil {
		t.Errorf("the editor's file was deleted: %v", err)
	}
}
