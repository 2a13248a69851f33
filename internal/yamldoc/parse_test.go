package yamldoc_test

import (
	"fmt"
	"io/fs"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/internal/yamldoc"
)

func TestParseAcceptsYAML12AndJSON(t *testing.T) {
	for text, expected := range map[string]string{
		"%YAML 1.2\n---\na: x\n":                                   "x",
		"# c\n%YAML 1.2 # version\n%LATER 1\n--- # c\na: x\n...\n": "x",
		"%TAG !e! tag:example.com,2000:\n---\na: !e!word x\n":      "x",
		"...\na: x\n...\n...\n":                                    "x",
		"\t\na: x\n  \t\n\t# c\n":                                  "x",
		"l:\n-\t1\na: x\n":                                         "x",
		"? a\n: x\n":                                               "x",
		"{? a : Who? Moi ?}\n":                                     "Who? Moi ?",
		"l:\n- s: |\n    x\n  t: {u: Why?}\na: x\n":                "x",
		"m: &m\n  !!str k: 1\n  j: 2\na: x\n# c\n\n...\n":          "x",
		"e: &e\n!!str a: x\n":                                      "x",
		"{a: ?x}\n":                                                "?x",
		`{"a": "\/ \\/ \ud83d\udca3"}`:                             `/ \/ 💣`,
		"b: \"\\/\"\na: '\\/ \\ud83d\\udca3?'\n":                   `\/ \ud83d\udca3?`,
		"%YAML 1.2\n---\na: |\n  \\/?\n  \t\n  -\tx\n\t\nb: 1\n":   "\\/?\n\t\n-\tx\n",
	} {
		doc := parseDoc(t, text)
		if actual := doc.Root.Get("a").Text; actual != expected {
			t.Errorf("%q gives %q, expected %q", text, actual, expected)
		}
		if actual := parseDoc(t, formatText(t, text)).Root.Get("a").Text; actual != expected {
			t.Errorf("%q gives %q after formatting, expected %q", text, actual, expected)
		}
		if text[0] == '{' {
			continue // an edit converts a flow root to block style
		}
		added := yamldoc.NewMap(yamldoc.NewEntry("added", yamldoc.NewNode(1)))
		edited := rewriteDoc(t, doc, yamldoc.Merge(doc.Root, yamldoc.NewMap(), added))
		if strings.Replace(edited, "added: 1\n", "", 1) != text {
			t.Errorf("adding a key turns %q into %q", text, edited)
		}
	}
}

func TestParseErrorsNameRemedy(t *testing.T) {
	for text, expected := range map[string]string{
		"%YAML 2.0\n---\na: 1\n":      "must name version 1.1 or 1.2",
		"%YAML 1.2\na: 1\n":           "add a --- line",
		"%YAML 1.2\n---\na: 1\n b: 2": "a:4:2: this is not valid YAML",
		"a: &my.name 1\n":             "in the name of an anchor",
		"a: caf\xe9\n":                "a:1:7: this file is not UTF-8 text; convert it with `tilery fmt --encoding NAME FILE`",
	} {
		if _, err := yamldoc.Parse("a", text, nil); !strings.Contains(fmt.Sprint(err), expected) {
			t.Errorf("%q gives %v, expected %q", text, err, expected)
		}
	}
	if _, err := yamldoc.DecodeText("a", "caf\xe9"); !strings.Contains(fmt.Sprint(err), "with --encoding NAME") {
		t.Errorf("Text gives %v", err)
	}
}

func TestIntegersKeep64Bits(t *testing.T) {
	for text, expected := range map[string]any{
		"9007199254740992":     float64(1 << 53),
		"9007199254740993":     int64(1<<53 + 1),
		"-9223372036854775808": int64(math.MinInt64),
		"18446744073709551615": uint64(math.MaxUint64),
		"0xFFFFFFFFFFFFFFFE":   uint64(math.MaxUint64 - 1),
		"18446744073709551616": float64(1 << 64),
		"1e18":                 1e18,
	} {
		value := parseDoc(t, text).Root.Value()
		reparsed := parseDoc(t, yamldoc.FormatLine(yamldoc.NewNode(value))).Root.Value()
		if !reflect.DeepEqual(value, expected) || !reflect.DeepEqual(reparsed, expected) {
			t.Errorf("%s gives %T %[2]v, and then %T %[3]v", text, value, reparsed)
		}
	}
	if actual := rewriteText(t, "id: 76561198000000001\n", "id: 76561198000000002"); actual != "id: 76561198000000002\n" {
		t.Errorf("changing the last digit gives %q", actual)
	}
}

func TestAliasesCountTowardDepthLimit(t *testing.T) {
	generateChain := func(length int, format string) string {
		var text strings.Builder
		text.WriteString("a0: &a0 {k: 1}\n")
		for i := range length {
			fmt.Fprintf(&text, "a%d: &a%[1]d "+format+"\n", i+1, i)
		}
		return text.String()
	}
	parseDoc(t, generateChain(98, "[*a%d]"))
	parseDoc(t, generateChain(200, "{<<: *a%d}"))
	_, err := yamldoc.Parse("a", generateChain(99, "[*a%d]"), nil)
	if !strings.HasPrefix(fmt.Sprint(err), "a:100:12: values are nested more than 100 levels deep") {
		t.Errorf("got %v", err)
	}
}

func TestFileLimitsExcludeRows(t *testing.T) {
	lines := []byte(strings.Repeat("  "+strings.Repeat("#", 9999)+"\r\n", 14_000))
	for header, expectsError := range map[string]bool{"rows: |\r\n": false, "text: |\r\n": true} {
		files := fstest.MapFS{"a": {Data: append([]byte(header), lines...)}}
		err := yamldoc.CheckFileLimits("a", int64(len(files["a"].Data)), func() (fs.File, error) { return files.Open("a") })
		if (err != nil) != expectsError {
			t.Errorf("%q gives %v", header, err)
		}
	}
}
