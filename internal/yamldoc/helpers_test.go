package yamldoc_test

import (
	"testing"

	"tilery/internal/yamldoc"
)

func parseDoc(t *testing.T, text string) *yamldoc.Doc {
	t.Helper()
	doc, err := yamldoc.Parse("a", text, nil)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return doc
}

func formatText(t *testing.T, text string) string {
	t.Helper()
	doc := parseDoc(t, text)
	output, err := doc.Format(doc.Root)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return string(output.Bytes())
}

func rewriteDoc(t *testing.T, doc *yamldoc.Doc, root *yamldoc.Node) string {
	t.Helper()
	output, err := doc.Rewrite(root)
	if err != nil {
		t.Fatal(err)
	}
	return string(output.Bytes())
}

// rewriteText returns text, edited to have the value of the YAML in newValue.
func rewriteText(t *testing.T, text, newValue string) string {
	t.Helper()
	doc := parseDoc(t, text)
	return rewriteDoc(t, doc, yamldoc.Merge(doc.Root, stripSource(doc.Root), stripSource(parseDoc(t, newValue).Root)))
}

// stripSource returns n as a program would build it, with no reference to a file.
func stripSource(n *yamldoc.Node) *yamldoc.Node {
	if n.Kind < yamldoc.List {
		return yamldoc.NewNode(n.Value())
	}
	var entries []yamldoc.Entry
	for _, entry := range n.Entries() {
		stripped := yamldoc.Entry{Value: stripSource(entry.Value)}
		if entry.Key != nil {
			stripped.Key = yamldoc.NewNode(entry.Name())
		}
		entries = append(entries, stripped)
	}
	return newCollection(n.Kind, entries)
}

func newCollection(kind yamldoc.Kind, entries []yamldoc.Entry) *yamldoc.Node {
	if kind == yamldoc.List {
		return yamldoc.NewList(entries...)
	}
	return yamldoc.NewMap(entries...)
}

// editCase is a file, its value after an edit, and the expected file.
type editCase struct{ text, newValue, expected string }

func runEditCases(t *testing.T, cases map[string]editCase) {
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			if actual := rewriteText(t, test.text, test.newValue); actual != test.expected {
				t.Errorf("got\n%q, expected\n%q", actual, test.expected)
			}
		})
	}
}
