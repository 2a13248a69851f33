package yamldoc

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// dumpNode writes every parsed attribute of n and its descendants.
func dumpNode(out *strings.Builder, n *Node) {
	if n == nil {
		return
	}
	fmt.Fprintf(out, "%q %v\n", n.Text, []any{n.Kind, n.style, n.hasLinks, n.indent, n.line, n.column, n.start, n.end})
	for _, entry := range IterateItems(n.Entries()) {
		fmt.Fprintln(out, "entry", entry.indent, entry.leadingStart, entry.start, entry.keyEnd, entry.trailingStart, entry.end, entry.original == nil)
		dumpNode(out, entry.Key)
		dumpNode(out, entry.Value)
	}
}

// assertTemplatesMatchLibrary fails unless text parses identically with and without templates.
// It returns the number of templated items.
func assertTemplatesMatchLibrary(t *testing.T, text string) int {
	text, _ = DecodeText("", text+"\n")
	if text == "" || strings.ContainsFunc(text, func(r rune) bool { return !isPrintable(r) }) {
		return 0
	}
	doc := &Doc{text: text, isGrid: func(keys []string) bool { return len(keys) > 0 && keys[len(keys)-1] == "rows" }}
	grids := doc.findGrids(text)
	items := findTemplatedItems(text, grids)
	withTemplates, err := doc.bindRoot(blankOutTemplatedItems(text, grids, items), items)
	if err != nil || len(withTemplates.pendingItems) > 0 {
		return 0
	}
	var actual, expected strings.Builder
	dumpNode(&actual, doc.Root)
	outline, _ := blankOutSpans(text, grids)
	withoutTemplates, err := doc.bindRoot(outline, nil)
	dumpNode(&expected, doc.Root)
	if err != nil || actual.String() != expected.String() || withTemplates.valueCount > withoutTemplates.valueCount {
		t.Fatalf("%q gives, with templates,\n%s\nand without\n%s%v", text, &actual, &expected, err)
	}
	return len(items)
}

var wordPlaceholder = regexp.MustCompile("W")

// generateList repeats itemPattern, with a random word for each W.
func generateList(itemPattern string, seed uint64) string {
	words := []string{"a", "b", "7", "12.5", "1e3", "0x1F", "true", "null", "Null thing", "é界💣", "a - b", "x *y &z !w", "f(1) | 2 > 1", "a  b", "_", "a-"}
	random := rand.New(rand.NewPCG(seed, 0))
	return wordPlaceholder.ReplaceAllStringFunc(strings.Repeat(itemPattern+"\n", 6), func(string) string { return words[random.IntN(len(words))] })
}

// itemPatterns maps each pattern to whether its repetitions must be parsed from a template.
var itemPatterns = map[string]bool{
	"- W": true, "- a: W\n  # W\n\n    # W": true, "- -W": true, "- [W, [], {}]": true, "- - W\n  - W": true, "-\n  a:\n  b: W": true,
	"  - {at: [W, W], tile: W, props: {text: \"W, W?\", b: 'W''s'}}  # W":    true,
	"# W\n- at: [W,\n    W]\n\n  # W\n  name:   W # W\n":                     true,
	"- on_enter: |\n    game.say(\"W\")\n\n      W # W\n  b: >-\n   W\n   W": true,
	"- a: W\n    W\n  b: \"W\n\n    W\"\n  \"c\": W":                         true,

	"- {W: 1, W: 2}": false, "- {W, W}": false, "- ? W\n  ? W": false, "- W,x: 1\n  W,x: 2": false,
	"- !!str W": false, "- &W W": false, "- \"\\nW\"": false, "- |+\n  W\n": false, "- |2\n    W": false,
	"- a: W\n# W\n  b: W": false, "- \"W\n- W\"": false, "- <<: {a: W}": false, "- |\n   \n # W": false, "- W\n# W\n\t": false, "- rows: |\n    W": false,
}

func TestTemplatedItemsMatchLibrary(t *testing.T) {
	for pattern, expectsTemplate := range itemPatterns {
		for seed := range uint64(20) {
			for _, context := range []string{"%s", "list:\n%safter: 1", "list: &a\n%s\nagain: *a"} {
				itemCount := assertTemplatesMatchLibrary(t, fmt.Sprintf(context, generateList(pattern, seed)))
				if expectsTemplate && itemCount < 4 {
					t.Errorf("%q has %d templated items in %q", pattern, itemCount, context)
				}
			}
		}
	}
}

func TestListSyntaxInBlockScalarIsNotTemplated(t *testing.T) {
	lines := strings.Repeat("  - a long line of a list in some text\n", 20)
	doc, err := Parse("a", "text: |\n"+lines, nil)
	if err != nil || doc.Root.Get("text").Text != strings.ReplaceAll(lines, "  -", "-") {
		t.Errorf("got %v, %v", doc, err)
	}
}

func FuzzTemplatedItems(f *testing.F) {
	for pattern := range itemPatterns {
		f.Add("list:\n", pattern, "after: 1", uint64(1))
	}
	f.Fuzz(func(t *testing.T, prefix, pattern, suffix string, seed uint64) {
		assertTemplatesMatchLibrary(t, prefix+generateList(pattern, seed)+suffix)
	})
}
