package yamldoc

import (
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"gopkg.in/yaml.v3"

	"tilery/internal/diag"
)

// The library implements YAML 1.1, and rejects some valid YAML 1.2 and JSON. Text
// that it rejects is parsed again after the replacements in this file. They keep
// the line and column of every value, so offsets in the original text stay valid.

// These Unicode noncharacters replace characters that the library misreads.
const (
	questionMarkMask = "\ufdd0"
	backslashMask    = "\ufdd1"
)

var (
	maskOrItsEscape    = regexp.MustCompile(`(?i)[\x{fdd0}\x{fdd1}]|\\u(0000)?fdd[01]`)
	versionDirective   = regexp.MustCompile(`^%YAML[ \t]+(\d+)\.\d+`)
	documentEndMarker  = regexp.MustCompile(`^\.\.\.([ \t]+#.*|[ \t]*)\n`)
	blockScalarOpening = regexp.MustCompile(`(^|[ \t])[|>][1-9+-]{0,2}([ \t]+#.*|[ \t]*)\n`)
	jsonOnlyEscape     = regexp.MustCompile(`\\\\|\\/|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)
	maskedEscape       = regexp.MustCompile(`\x{fdd1}/|\x{fdd1}u[[:xdigit:]]{4}\x{fdd1}u[[:xdigit:]]{4}`)
)

// decodeYAML returns the root of the only document in text, or nil if there is none.
func decodeYAML(fileName, text string) (*yaml.Node, error) {
	root, err := decodeSingleDocument(fileName, text)
	if err != nil && !maskOrItsEscape.MatchString(text) {
		compatibleText := convertToYAML11(text)
		if compatibleText != text {
			text = compatibleText
			root, err = decodeSingleDocument(fileName, text)
			unmaskScalars(root)
		}
	}
	if _, isLocated := errors.AsType[*diag.Error](err); err != nil && !isLocated {
		return nil, newSyntaxError(fileName, text, err)
	}
	return root, err
}

// decodeSingleDocument ignores empty documents after the first.
func decodeSingleDocument(fileName, text string) (*yaml.Node, error) {
	var first, next yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	err := decoder.Decode(&first)
	for err == nil {
		err = decoder.Decode(&next)
		if err == nil && next.Content[0].ShortTag() != "!!null" {
			return nil, diag.Errorf(diag.Pos{File: fileName, Line: next.Line, Column: 1},
				"a second document starts here; remove the ---, or move the document to its own file")
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	if first.IsZero() {
		return nil, nil
	}
	return first.Content[0], nil
}

// convertToYAML11 applies the replacements to text, in which every line ends with LF.
func convertToYAML11(text string) string {
	var converted strings.Builder
	converted.Grow(len(text))
	isInPrologue := true
	blockScalarParent := -1 // the indent of the line that opened the current block scalar, or -1
	for line := range strings.Lines(text) {
		if isInPrologue {
			line = convertPrologueLine(line)
			isInPrologue = line[0] == '%' || isBlankOrComment(line)
		}
		mayBeScalarContent := blockScalarParent >= 0 && measureIndent(line) > blockScalarParent
		if !mayBeScalarContent {
			if !isBlank(line) {
				blockScalarParent = -1
			}
			if strings.ContainsAny(line, "|>") && !isBlankOrComment(line) && blockScalarOpening.MatchString(line) {
				blockScalarParent = measureIndent(line)
			}
			line = replaceSeparatorTabs(line)
		}
		converted.WriteString(maskQuestionMarks(maskJSONEscapes(line)))
	}
	return converted.String()
}

// convertPrologueLine converts a line above the document's content. YAML 1.2
// accepts every version 1.x, ignores unknown directives, and allows "..." there.
func convertPrologueLine(line string) string {
	version := versionDirective.FindStringSubmatch(line)
	switch {
	case version != nil && version[1] == "1":
		return "%YAML 1.1\n"
	case version != nil, strings.HasPrefix(line, "%TAG"):
		return line
	case line[0] == '%', documentEndMarker.MatchString(line):
		return "\n"
	}
	return line
}

// replaceSeparatorTabs removes the tabs from a blank or comment line, and replaces one after a dash.
func replaceSeparatorTabs(line string) string {
	if !strings.Contains(line, "\t") {
		return line
	}
	if isBlankOrComment(line) {
		return strings.TrimLeft(line, " \t")
	}
	if strings.HasPrefix(line[measureIndent(line):], "-\t") {
		return strings.Replace(line, "\t", " ", 1)
	}
	return line
}

// maskJSONEscapes masks the backslashes of \/ and of UTF-16 surrogate pairs.
func maskJSONEscapes(line string) string {
	if !strings.Contains(line, `\`) {
		return line
	}
	return jsonOnlyEscape.ReplaceAllStringFunc(line, func(escape string) string {
		if escape == `\\` {
			return escape
		}
		return strings.ReplaceAll(escape, `\`, backslashMask)
	})
}

// maskQuestionMarks masks each ? that cannot introduce a key. The library ends
// an unquoted scalar in a flow collection at any ?, as in {text: Who goes there?}.
func maskQuestionMarks(line string) string {
	if !strings.Contains(line, "?") {
		return line
	}
	var masked strings.Builder
	mayStartKey := true
	for i := range len(line) {
		char := line[i]
		if char == '?' && (!mayStartKey || !isBlank(line[i+1:i+2])) {
			masked.WriteString(questionMarkMask)
			mayStartKey = false
			continue
		}
		masked.WriteByte(char)
		if char != ' ' && char != '\t' {
			mayStartKey = strings.IndexByte("[{,-:?", char) >= 0
		}
	}
	return masked.String()
}

// unmaskScalars restores the masked characters in all scalars of node, which may be nil.
func unmaskScalars(node *yaml.Node) {
	if node == nil {
		return
	}
	for _, child := range node.Content {
		unmaskScalars(child)
	}
	if node.Style&yaml.DoubleQuotedStyle != 0 && strings.Contains(node.Value, backslashMask) {
		node.Value = maskedEscape.ReplaceAllStringFunc(node.Value, decodeMaskedEscape)
	}
	node.Value = strings.ReplaceAll(node.Value, backslashMask, `\`)
	node.Value = strings.ReplaceAll(node.Value, questionMarkMask, "?")
}

// decodeMaskedEscape returns the character that a match of maskedEscape denotes.
func decodeMaskedEscape(escape string) string {
	codeUnits := strings.Split(escape, backslashMask+"u")[1:]
	if len(codeUnits) == 0 {
		return "/"
	}
	high, _ := strconv.ParseUint(codeUnits[0], 16, 16)
	low, _ := strconv.ParseUint(codeUnits[1], 16, 16)
	return string(utf16.DecodeRune(rune(high), rune(low)))
}
