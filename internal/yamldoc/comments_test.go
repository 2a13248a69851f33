package yamldoc_test

import (
	"iter"
	"slices"
	"strings"
	"testing"

	"tilery/internal/yamldoc"
)

// layouts contains each YAML construct, spread over as many lines as possible.
var layouts = []string{
	"a: 1\nb:\n  c: text\n  d:\n    - 1\n    - 2\ne:\n",
	"%YAML 1.1\n---\na:\n  text\nb:\n  'quoted'\n...\n",
	"---\n  a: 1\n  b: 2\n---\n",
	"a:\n- b: 1\n  c: 2\n-\n  d: 3\n- - 4\n  - 5\n-\n  six\n-\n",
	"a: [\n  1,\n  2\n  ]\nb: {\n  c: 1\n  ,\n  d:\n   [2],\n  ? e\n  : 3,\n  }\n",
	"a:\n  [1]\nb: [\n  ]\nc:\n  {\n  }\nd: [\n  [\n  1\n  ],\n  e: 2\n  ]\n",
	"{\n\"a\": [\n{\"b\": 1},\n{\"b\": 2}\n]\n}\n",
	"a: |\n  one\n  two\nb:\n  >-\n  three\nc: |+\n  four\n\nd:\n- |\n  five\n",
	"a: &x\n  b: 1\nc:\n  *x\nd:\n  &y\n  !!str\n  text\ne: [\n  *y\n  ]\n",
	"a: &x\n  b: 1\nc:\n  <<: *x\n  d: 2\ne:\n  f: 1\n  <<:\n    [*x, {g: 3}]\nh:\n  b: 2\n  <<: *x\ni: {\n  <<: *x\n  }\n",
	"a: {\n  glyph: -, b: [\n  c:]}\n",
	"? a\n: 1\n? b\n: - 2\n  - 3\n? c\nd: 4\n",
	"a:\n" + strings.Repeat("  - {at: [1, 2], name: a name that is long enough for templates to be used}\n", 5),
	"a:\n" + strings.Repeat("  - at: 1\n    name: a name that is long enough for templates to be used\n", 5),
}

const testComment = "# mine"

// insertComment yields text with testComment at each offset where YAML allows a comment.
func insertComment(t *testing.T, text string) iter.Seq2[string, *yamldoc.Doc] {
	original := parseDoc(t, text)
	return func(yield func(string, *yamldoc.Doc) bool) {
		for offset := range len(text) + 1 {
			var insertions []string
			if offset == 0 || text[offset-1] == '\n' {
				insertions = []string{testComment + "\n", "     " + testComment + "\n", testComment + "\n\n"}
			} else if text[offset] == '\n' {
				insertions = []string{" " + testComment, " # first\n" + testComment}
			}
			for _, insertion := range insertions {
				commented := text[:offset] + insertion + text[offset:]
				doc, err := yamldoc.Parse("a", commented, nil)
				if err == nil && yamldoc.Equal(doc.Root, original.Root) && !yield(commented, doc) {
					return
				}
			}
		}
	}
}

// listEdits returns n after each single edit that removes no entry.
func listEdits(n *yamldoc.Node) []*yamldoc.Node {
	if n.Kind < yamldoc.List {
		return []*yamldoc.Node{yamldoc.NewNode("new"), yamldoc.NewNode("two\nlines\n"), yamldoc.NewNode([]int{8, 9})}
	}
	added := []yamldoc.Entry{yamldoc.NewEntry("new", yamldoc.NewNode(9))}
	if n.Kind == yamldoc.List {
		added[0].Key = nil
	}
	reversed := slices.Clone(n.Entries())
	slices.Reverse(reversed)
	edits := []*yamldoc.Node{
		newCollection(n.Kind, reversed),
		newCollection(n.Kind, slices.Concat(n.Entries(), added)),
		newCollection(n.Kind, slices.Concat(added, n.Entries())),
	}
	for i, entry := range n.Entries() {
		for _, edited := range append(listEdits(entry.Value), yamldoc.NewNode(false)) {
			entries := slices.Clone(n.Entries())
			entries[i].Value = edited
			edits = append(edits, newCollection(n.Kind, entries))
		}
	}
	return edits
}

func TestCommentAtAnyOffsetSurvivesFormattingAndEditing(t *testing.T) {
	for _, layout := range layouts {
		for text, doc := range insertComment(t, layout) {
			checkOutput := func(operation string, output yamldoc.Output, err error) bool {
				actual := string(output.Bytes())
				count := strings.Count(actual, testComment)
				mayRepeat := strings.Contains(text, "*x") // in an alias that an edit expands
				if err != nil || count == 0 || count > 1 && !mayRepeat {
					t.Errorf("%s turns %q into %q, %v", operation, text, actual, err)
					return false
				}
				return true
			}
			output, err := doc.Format(doc.Root)
			if !checkOutput("formatting", output, err) {
				continue
			}
			before := stripSource(doc.Root)
			for _, after := range listEdits(before) {
				output, err := doc.Rewrite(yamldoc.Merge(doc.Root, before, after))
				if !checkOutput("an edit", output, err) {
					break
				}
			}
		}
	}
}

func TestRemovingAndMovingEntriesKeepsOtherComments(t *testing.T) {
	const sections = "l:\n  # Easy\n\n  - a\n  - b\n\n  # Hard\n\n  - c\n  - d\n"
	runEditCases(t, map[string]editCase{
		"own comments are removed": {"l:\n  - a\n  # above\n  - b # inline\n    # below\n  - c\n", "l: [a, c]", "l:\n  - a\n  - c\n"},
		"trailing comment of the previous item": {
			"l:\n  - k: 1\n    # off: 2\n  - k: 3\n", "l: [{k: 1}]", "l:\n  - k: 1\n    # off: 2\n",
		},
		"trailing comment moves with its item": {
			"l:\n  - k: 1\n  - k: 3\n    # off: 2\n", "l: [{k: 3}, {k: 1}]", "l:\n  - k: 3\n    # off: 2\n  - k: 1\n",
		},
		"commented-out item": {
			"l:\n  # - k: 0\n  #   j: 0\n  # about a\n  - a\n  - b\n", "l: [b]", "l:\n  # - k: 0\n  #   j: 0\n  - b\n",
		},
		"bullet points are not items": {"l:\n  # Notes:\n  # - is very hard\n  - a\n  - b\n", "l: [b]", "l:\n  - b\n"},
		"commented-out key":           {"a: 1\n# off: 2\nb: 3\nc: 4\n", "{a: 1, c: 4}", "a: 1\n# off: 2\nc: 4\n"},
		"swap at the top":             {sections, "l: [b, a, c, d]", "l:\n  # Easy\n\n  - b\n  - a\n\n  # Hard\n\n  - c\n  - d\n"},
		"swap below a heading":        {sections, "l: [a, b, d, c]", "l:\n  # Easy\n\n  - a\n  - b\n\n  # Hard\n\n  - d\n  - c\n"},
		"move past a heading":         {sections, "l: [b, c, d, a]", "l:\n  # Easy\n\n  - b\n\n  # Hard\n\n  - c\n  - d\n  - a\n"},
		"remove every item":           {sections, "l: []", "l: []\n  # Easy\n\n  # Hard\n"},
		"flow list":                   {"l: [ # head\n  a, # own\n  b\n  # foot\n]\n", "l: []", "l: []\n  # head\n\n  # foot\n"},
		"block scalar header":         {"a: | # why\n  x\n  y\n", "a: 1", "a: 1 # why\n"},
	})
}

func TestOptionalKeyRemainsOnlyToKeepComments(t *testing.T) {
	for text, expected := range map[string]string{
		"a: 1\nl:\n  - x # own\n":        "a: 1\n",
		"a: 1\nl: # guards\n  - x\n":     "a: 1\nl: [] # guards\n",
		"a: 1\n# Guards\nl:\n  - x\n":    "a: 1\n# Guards\nl: []\n",
		"a: 1\nl:\n  - x\n  # - y\n":     "a: 1\nl: []\n  # - y\n",
		"a: 1\nl:\n  # North\n\n  - x\n": "a: 1\nl: []\n  # North\n",
	} {
		doc := parseDoc(t, text)
		before := yamldoc.NewMap(yamldoc.NewOptionalEntry("l", yamldoc.NewNode([]string{"x"})))
		if actual := rewriteDoc(t, doc, yamldoc.Merge(doc.Root, before, yamldoc.NewMap())); actual != expected {
			t.Errorf("%q becomes %q, expected %q", text, actual, expected)
		}
	}
}
