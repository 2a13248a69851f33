package yamldoc_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tilery/internal/yamldoc"
)

func TestEditKeepsLineEndingsAndEncoding(t *testing.T) {
	encodeUTF16 := func(text string) string {
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return text
	}
	// In UTF-16, 不 contains the byte of CR.
	for _, text := range []string{
		"a: 1\nb: 不不不不不\n", "a: 1\r\nb: 不不不不不\r\n", "a: 1\rb: 不不不不不\r", "# x\ra: 1\r\n\nb: 不不不不不",
	} {
		for _, encode := range []func(string) string{strings.Clone, encodeUTF16} {
			if actual := rewriteText(t, encode(text), "a: 2\nb: 不不不不不"); actual != encode(strings.Replace(text, "1", "2", 1)) {
				t.Errorf("%q becomes %q", encode(text), actual)
			}
		}
	}
}

func TestEditKeepsMixedLineEndings(t *testing.T) {
	runEditCases(t, map[string]editCase{
		"new line gets the dominant ending": {"a: 1\r\nb: 2\nc: 3\r\n", "{a: 1, b: 2, c: 3, d: 4}", "a: 1\r\nb: 2\nc: 3\r\nd: 4\r\n"},
		"moved line":                        {"l:\n- a\r\n- b\n", "l: [b, a]", "l:\n- b\n- a\r\n"},
		"changed line of a block scalar":    {"s: |\n  x\r\n  x\n  x\r\n  x\n", `s: "x\ny\nx\nx\n"`, "s: |\n  x\r\n  y\n  x\r\n  x\n"},
		"new line of a block scalar":        {"s: |\n  x\r\n  y\n  z\n", `s: "w\nx\ny\nz\n"`, "s: |\n  w\n  x\r\n  y\n  z\n"},
		"blank line after CR":               {"a: 1\rb: 2\n\nc: 3\n", "{a: 1, c: 3}", "a: 1\r\r\nc: 3\n"},
	})
}

func TestMergeKeyRemainsWhileItExpandsToSameEntries(t *testing.T) {
	const text = "a: &a {x: 1, y: 2}\nb:\n  <<: *a # like a\n  y: 3\n"
	if formatted := formatText(t, text); formatted != text {
		t.Errorf("formatting gives %q", formatted)
	}
	runEditCases(t, map[string]editCase{
		"explicit key changes": {text, "{a: {x: 1, y: 2}, b: {x: 1, y: 4}}", "a: &a {x: 1, y: 2}\nb:\n  <<: *a # like a\n  y: 4\n"},
		"merged key changes":   {text, "{a: {x: 1, y: 2}, b: {x: 5, y: 3}}", "a: &a {x: 1, y: 2}\nb:\n  x: 5 # like a\n  y: 3\n"},
		"override is removed":  {text, "{a: {x: 1, y: 2}, b: {x: 1}}", "a: &a {x: 1, y: 2}\nb:\n  x: 1 # like a\n"},
		"anchor changes":       {text, "{a: {x: 6, y: 2}, b: {x: 1, y: 3}}", "a: {x: 6, y: 2}\nb:\n  x: 1 # like a\n  y: 3\n"},
		"list of merges": {
			"a:\n  <<: # one\n    # two\n    - {x: 1} # three\n    - y: 2 # four\n", "{a: {y: 2}}",
			"a:\n  # two\n  # three\n  # four\n  y: 2 # one\n",
		},
		"empty merge": {"a:\n  <<: {}\nb: 1\n", "{a: {}, b: 2}", "a:\n  <<: {}\nb: 2\n"},
	})
}

func TestAnchorsStayShared(t *testing.T) {
	const text = "a: &x [1] # first\nb: *x # second\nc: *x\n"
	runEditCases(t, map[string]editCase{
		"anchor is removed":        {text, "{b: [1], c: [1]}", "b: &x [1] # second\nc: *x\n"},
		"one use remains":          {text, "{c: [1]}", "c: [1]\n"},
		"alias moves above anchor": {text, "{b: [1], a: [1], c: [1]}", "b: &x [1] # second\na: *x # first\nc: *x\n"},
		"anchor changes":           {text, "{a: [2], b: [1], c: [1]}", "a: [2] # first\nb: &x [1] # second\nc: *x\n"},
		"all uses change":          {text, "{a: [2], b: [2], c: [2]}", "a: &x [2] # first\nb: *x # second\nc: *x\n"},
		"uses change in two ways": {
			text + "d: *x\n", "{a: [1], b: [2], c: [2], d: [1]}", "a: &x [1] # first\nb: &x-2 [2] # second\nc: *x-2\nd: *x\n",
		},
		"merged map is removed": {
			"a: &x {k: 1}\nb: {<<: *x}\nc: {<<: *x}\n", "{b: {k: 1}, c: {k: 1}}", "b: {<<: &x {k: 1}}\nc: {<<: *x}\n",
		},
		"name is defined twice": {
			"a: &x 1\nb: &x 2\nc: *x\nd: *x\ne: 0\n", "{a: 1, c: 2, d: 2, e: 0}", "a: &x 1\nc: &x-2 2\nd: *x-2\ne: 0\n",
		},
		"anchored key": {"&k a: 1\nb: *k\nc: 1\n", "{a: 2, b: a, c: 1}", "&k a: 2\nb: *k\nc: 1\n"},
	})
}

func TestApplyChangeKeepsUnchangedText(t *testing.T) {
	const source = "# Mine.\r\nlevel: a.yaml  # hard\r\nmoves: | # by hand\r\n  up\r\ndigests: | # checked\r\n  0000 1111\r\n"
	const before = "version: 1\nlevel: a.yaml\nmoves: |\n  up\ndigests: |\n  0000 1111\n"
	edit := strings.NewReplacer("a.yaml", "b.yaml", "1111", "2222")
	actual, err := yamldoc.ApplyChange("r", []byte(source), []byte(before), []byte(edit.Replace(before)))
	if err != nil || string(actual) != edit.Replace(source) {
		t.Errorf("got %q, %v", actual, err)
	}
}
