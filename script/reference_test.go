package script

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tilery/game"
	"tilery/internal/diag"
	"tilery/internal/must"
)

var update = flag.Bool("update", false, "rewrite the generated reference")

var (
	exampleMovesPattern  = regexp.MustCompile(`-- moves: (.*)`)
	exampleOutputPattern = regexp.MustCompile(`--> (.*)`)
)

func TestReferenceExamples(t *testing.T) {
	for entry := range iterateAPIEntries() {
		if entry.isConsoleOnly {
			continue // see TestConsoleOnlyExamples
		}
		t.Run(entry.name, func(t *testing.T) {
			pack, moves := newOnMovePack(entry.example), "right"
			if entry.run == nil {
				pack, moves = newRulesetPack(entry.example), ""
			}
			if match := exampleMovesPattern.FindStringSubmatch(entry.example); match != nil {
				moves = match[1]
			}
			var expected []string
			for _, match := range exampleOutputPattern.FindAllStringSubmatch(entry.example, -1) {
				expected = append(expected, match[1])
			}
			played := playMoves(t, pack, moves)
			got := append(played.collectOutput(), describeEffects(t, played.Game)...)
			if len(expected) == 0 || !slices.Equal(got, expected) {
				t.Errorf("got %q, expected %q", got, expected)
			}
		})
	}
}

// describeEffects returns a line in parentheses for each effect on played other than output.
func describeEffects(t *testing.T, played *game.Game) []string {
	var effects []string
	addIf := func(condition bool, format string, args ...any) {
		if condition {
			effects = append(effects, "("+fmt.Sprintf(format, args...)+")")
		}
	}
	spec, display := played.Spec(), played.Display()
	addIf(played.Status() != game.Playing, "%s", played.Status())
	addIf(spec.Title != "", "title: %s", spec.Title)
	addIf(spec.Help != "", "help: %s", spec.Help)
	addIf(spec.Timed, "timed")
	addIf(display.StatusLine != "", "status line: %s", display.StatusLine)
	addIf(display.Score.Label != "", "%s: %v", display.Score.Label, display.Score.Value)
	for _, hidden := range display.HiddenLayers {
		addIf(true, "hidden: %s", hidden.Layer)
	}
	if display.Sight != nil {
		addIf(true, "in view: %d cells", display.Sight.Len())
	}
	for _, event := range played.PresentationEvents() {
		switch event := event.(type) {
		case *game.Frame:
			addIf(event.Duration > 0, "frame: %v", event.Duration)
		case game.Card:
			addIf(true, "card: %s, %s", event.Title, event.Text)
		case game.Sound:
			addIf(true, "sound: %s", event.Name)
		case game.CursorMove:
			addIf(true, "cursor: %d,%d", event.At.X, event.At.Y)
		}
	}
	if tick := spec.Tick; tick != nil {
		addIf(tick.Paused, "%s, %v times a second", tick.Action, tick.Rate)
	}
	if hint := must.Get(played.FindHint())(t); hint != nil {
		addIf(true, "hint: %s, %s %v", hint.Move, hint.Reason, hint.Cells)
	}
	if overlay := must.Get(played.BuildOverlay())(t); overlay != nil {
		addIf(true, "%s: %d cells %s", overlay.Summary, overlay.Marks[0].Cells.Len(), overlay.Marks[0].Label)
	}
	for _, finding := range must.Get(played.CheckLevel())(t) {
		addIf(true, "finding at %d,%d: %s", finding.At.X, finding.At.Y, finding.Message)
	}
	textChecker := must.Get(game.LoadRules(played.Level()))(t).(game.TextChecker)
	if syntaxErr, isLocated := errors.AsType[*diag.Error](textChecker.CheckText("riddle", "")); isLocated {
		addIf(true, "an empty riddle, line %d: %s", syntaxErr.Line, syntaxErr.Message)
	}
	if isDeadEnd := must.Get(played.NewDeadEndTest())(t); isDeadEnd != nil {
		addIf(must.Get(isDeadEnd())(t), "dead end")
	}
	if estimate := must.Get(played.NewSearchHooks(true))(t).Estimate; estimate != nil {
		addIf(true, "estimate: %v", must.Get(estimate())(t))
	}
	start := must.Get(game.New(played.Level(), 0))(t)
	addIf(played.SearchKey() == start.SearchKey() && played.Hash() != start.Hash(), "same solver key as the start")
	return effects
}

func TestReferenceIsCurrent(t *testing.T) {
	const pagePath = "../docs/lua-reference.md"
	expected := generateReference(t)
	if *update {
		if err := os.WriteFile(pagePath, []byte(expected), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got := must.Get(os.ReadFile(pagePath))(t); string(got) != expected {
		t.Errorf("%s is stale: run go test ./script -update", pagePath)
	}
}

func TestStubsAreValidLua(t *testing.T) {
	tool := must.Get(CompileTool("stubs.lua", GenerateStubs()+"\nprint(type(map.flood), type(Region.grow))"))(t)
	var printed string
	err := NewConsole(func(line string) { printed = line }, 0).RunTool(tool, nil)
	if err != nil || printed != "function\tfunction" {
		t.Errorf("printed %q, with the error %v", printed, err)
	}
}

const referenceHeader = `# Lua reference

<!-- Generated from package script by: go test ./script -update -->

This page lists every function and type of Tilery's Lua API. [The Lua guide](lua.md) explains turns, triggers and
` + "`state`" + `.

Every example runs as a test on [the sample map](#the-sample-map). A comment that starts with ` + "`-->`" + ` shows the
example's output or, in parentheses, its other effect. A comment that starts with ` + "`-- moves:`" + ` shows the moves
that the test plays.

`

func generateReference(t *testing.T) string {
	var page strings.Builder
	page.WriteString(referenceHeader)
	for _, section := range apiSections() {
		anchor := strings.NewReplacer(" ", "-", ",", "").Replace(strings.ToLower(section.title))
		fmt.Fprintf(&page, "- [%s](#%s)\n", section.title, anchor)
	}
	page.WriteString("- [Types](#types)\n")
	for _, section := range apiSections() {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n", section.title, section.intro)
		for _, entry := range section.entries {
			writeEntryReference(&page, entry)
		}
	}
	page.WriteString("\n## Types\n")
	for _, apiType := range listAPITypes() {
		writeTypeReference(&page, apiType)
	}
	page.WriteString("\n## The sample map\n")
	for _, name := range []string{"yard.yaml", "tiles.yaml", "cellar.yaml"} {
		fmt.Fprintf(&page, "\n```yaml\n# %s\n%s```\n", name, readSampleFile(t, name))
	}
	return page.String()
}

func writeEntryReference(page *strings.Builder, entry apiEntry) {
	signature := entry.name + ": " + entry.returns
	if entry.isFunction() {
		signature = strings.TrimSuffix(entry.name+"("+entry.params+") → "+entry.returns, " → ")
	}
	heading := strings.ReplaceAll(entry.name, "__", `\_\_`)
	fmt.Fprintf(page, "\n### %s\n\n`%s`\n\n%s\n\n```lua\n%s\n```\n", heading, signature, entry.doc, entry.example)
}

func writeTypeReference(page *strings.Builder, apiType apiType) {
	fmt.Fprintf(page, "\n### %s\n\n", apiType.name)
	if apiType.alias != "" {
		fmt.Fprintf(page, "`%s`\n\n%s\n", apiType.alias, apiType.doc)
		return
	}
	fmt.Fprintf(page, "%s\n\n| Field | Type | Meaning |\n|---|---|---|\n", apiType.doc)
	for _, field := range apiType.fields {
		fmt.Fprintf(page, "| `%s` | `%s` | %s |\n", field.name, strings.ReplaceAll(field.typeName, "|", `\|`), field.doc)
	}
}
