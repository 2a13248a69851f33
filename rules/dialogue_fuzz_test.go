package rules_test

import (
	"strings"
	"testing"

	"tilery/game"
	"tilery/internal/must"
)

// FuzzDialogue checks that the adventure kit's parser accepts a text or reports its syntax error, and never fails itself.
func FuzzDialogue(f *testing.F) {
	f.Add("[if paid, not 2 coin] Guard: Halt. [stop]\n* [if 2 coin] Yes. \\[\n  [take 2 coin] [open a.yaml#b] [page]\n* [else] No.\n  * [else if x] \\*\n")
	f.Add("[walk rat hole] [wait 20] [sound win] [card The end] [hurt 2] [heal] [become rat] [leave] [teleport a] [win]")
	level := loadLevelFromTexts(f, "adventure", "hall.yaml", buildStartMap())
	checker := must.Get(game.LoadRules(level))(f).(game.TextChecker)
	f.Fuzz(func(t *testing.T, text string) {
		if err := checker.CheckText("text", text); err != nil && strings.HasPrefix(err.Error(), "rules.check_text failed") {
			t.Fatal(err)
		}
	})
}
