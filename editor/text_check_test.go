package editor_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilery/editor/dialog"
	"tilery/internal/diag"
	"tilery/internal/must"
)

// openSignText returns a session that is editing the text of a sign, in a map with the given rules.
func openSignText(t *testing.T, rules, rulesSource string) *session {
	t.Helper()
	s := startSession(t, "a.yaml", formatBlankMap("3, 3")+"tileset: adventure\nrules: "+rules+"\n")
	must.Do(t, os.WriteFile(filepath.Join(s.Document().File.Pack.Dir, "own.lua"), []byte(rulesSource), 0o644))
	s.runCommands("tile sign;apply;inspect")
	s.selectMenuItem("text")
	return s
}

func TestDialogueIsCheckedAsItIsTyped(t *testing.T) {
	checkText := openSignText(t, "adventure", "").textEditor.CheckText
	syntaxErr, isLocated := errors.AsType[*diag.Error](checkText("Hello.\n\n[give key"))
	if !isLocated {
		t.Fatal("an unclosed bracket gave no error with a line")
	}
	assertEqual(t, "the line", syntaxErr.Line, 3)
	assertEqual(t, "the message", syntaxErr.Message, "a [ has no ]")
	must.Do(t, checkText("Hello.\n\n[give key]"))
	must.Do(t, checkText(strings.Repeat("* [if key] Yes. [take key]\n  Thanks.\n", 1000)))
}

func TestTextIsNotCheckedWithoutHook(t *testing.T) {
	for _, rulesSource := range []string{"return {}", "not Lua"} {
		if openSignText(t, "own.lua", rulesSource).textEditor.CheckText != nil {
			t.Errorf("the ruleset %q has a text check", rulesSource)
		}
	}
}

func TestFailingTextCheckIsNotReportedAtLineOfText(t *testing.T) {
	for _, body := range []string{"while true do end", "map.size()", `game.say("a")`, "math.random()", "map.rect(0, 0, 1, 1)", "game.win()"} {
		s := openSignText(t, "own.lua", "return { check_text = function() "+body+" end }")
		err := s.textEditor.CheckText("Hello.")
		_, isLocated := errors.AsType[*diag.Error](err)
		if err == nil || isLocated || !strings.Contains(err.Error(), "own.lua:1") {
			t.Errorf("%s gave %v, expected an error that names own.lua:1", body, err)
		}
	}
}

func TestParamsFormRejectsInvalidDialogue(t *testing.T) {
	s := startSession(t, "a.yaml", formatBlankMap("3, 3")+"rules: adventure\n")
	s.runCommands("params")
	err := s.form.OnSubmit(dialog.Values{"uses": "* lamp\n  [give]"})
	if err == nil || err.Error() != "line 2 of uses: [give] needs a name after it" {
		t.Errorf("got %v, expected an error in line 2 of uses", err)
	}
	s.submitForm(dialog.Values{"intro": "[not dialogue]", "uses": "* lamp\n  It shines."})
	s.AssertEncodedContains("It shines.")
}

func TestSettingsFormSetsMusic(t *testing.T) {
	s := startSession(t, "a.yaml", formatBlankMap("3, 3"))
	s.runCommands("settings")
	if err := s.form.OnSubmit(dialog.Values{"music": "town.mp3"}); err == nil {
		t.Error("an MP3 file was accepted")
	}
	s.submitForm(dialog.Values{"music": "town.ogg"})
	s.AssertEncodedContains("music: town.ogg")
	s.runCommands("settings")
	assertEqual(t, "the form's music", s.form.Values.GetString("music"), "town.ogg")
	s.submitForm(dialog.Values{})
	assertEqual(t, "the map's music", s.Document().Map().Info().Music, "")
}
