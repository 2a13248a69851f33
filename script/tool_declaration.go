package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"tilery/internal/diag"
	"tilery/script/sandbox"
	"tilery/tilemap"
)

// ToolGesture is the pointer input that runs an editor tool.
type ToolGesture string

// The values of a tool's field gesture.
const (
	ClickGesture  ToolGesture = "click"
	StrokeGesture ToolGesture = "stroke"
	RectGesture   ToolGesture = "rect"
	NoGesture     ToolGesture = "none"
)

// The lengths, in characters, at which a tool's texts are truncated.
const (
	maxToolTitleLength = 32
	maxToolHelpLength  = 200
)

// ToolHeader is the text that describes an editor tool. Each field is one printable line, or "".
type ToolHeader struct{ Title, Help string }

func newToolHeader(title, help string) ToolHeader {
	return ToolHeader{truncateLine(title, maxToolTitleLength), truncateLine(help, maxToolHelpLength)}
}

// truncateLine returns text as one printable line of at most maxLength characters.
func truncateLine(text string, maxLength int) string {
	characterCount := 0
	for offset := range text {
		if characterCount == maxLength {
			text = text[:offset]
			break
		}
		characterCount++
	}
	return strings.TrimSpace(diag.SanitizeLine(text))
}

// ToolSpec is the validated content of the table that an editor tool returns.
type ToolSpec struct {
	ToolHeader
	Gesture ToolGesture
	Params  tilemap.Fields
}

// ParseParams validates assignments, each of the form NAME=VALUE, and returns the values by name.
// An empty VALUE gives the default.
func (s ToolSpec) ParseParams(assignments []string) (map[string]any, error) {
	params := map[string]any{}
	for _, assignment := range assignments {
		name, text, hasValue := strings.Cut(assignment, "=")
		field, err := s.Params.Find("param", name)
		switch {
		case err != nil:
		case !hasValue:
			err = fmt.Errorf("the param %s has no value; write %s=VALUE", name, name)
		case text == "":
			params[name] = field.Default
		default:
			params[name], err = field.ParseValue(text)
		}
		if err != nil {
			return nil, errors.New(diag.SanitizeLine(err.Error())) // it may list the tool's choices
		}
	}
	return params, nil
}

// ReadToolHeader returns the title and the help of the tool in text, if they are string literals.
// It runs no code. returnsValue is false for a plain script, which cannot be an editor tool.
// The error is for invalid syntax or an unknown gesture, and refers to text as fileName.
func ReadToolHeader(fileName, text string) (header ToolHeader, returnsValue bool, err error) {
	value, err := sandbox.FindReturnedValue(sandbox.Source{File: fileName, Text: text})
	if err != nil {
		return ToolHeader{}, false, err
	}
	fields := value.StringFields
	if _, err := parseToolGesture(fields["gesture"]); err != nil {
		return ToolHeader{}, true, diag.Errorf(diag.Pos{File: fileName, Line: value.Line}, "tool: %v", err)
	}
	return newToolHeader(fields["title"], fields["help"]), value.Line > 0, nil
}

func parseToolGesture(name string) (ToolGesture, error) {
	knownNames := []string{string(ClickGesture), string(StrokeGesture), string(RectGesture), string(NoGesture)}
	if name != "" && !slices.Contains(knownNames, name) {
		return "", errors.New(diag.FormatUnknownName("gesture", name, knownNames))
	}
	return cmp.Or(ToolGesture(name), ClickGesture), nil
}

// IsToolName reports whether name can name a tool or its param: it has 1 to 64 letters, digits, - and _.
func IsToolName(name string) bool {
	const maxLength = 64
	isInvalid := func(char rune) bool {
		return !unicode.In(char, unicode.Letter, unicode.Number) && char != '-' && char != '_'
	}
	return name != "" && utf8.RuneCountInString(name) <= maxLength && !strings.ContainsFunc(name, isInvalid)
}

// readToolDeclaration reads table, which a tool has returned. An error has no position,
// unless it is about a function.
func readToolDeclaration(table *lua.LTable) (ToolSpec, *lua.LFunction, error) {
	reader := newTableReader(table, "tool", diag.Pos{})
	checkToolFieldNames(reader)
	spec := ToolSpec{ToolHeader: newToolHeader(reader.readString("title"), reader.readString("help"))}
	var err error
	spec.Gesture, err = parseToolGesture(reader.readString("gesture"))
	if err != nil {
		reader.failf("%v", err)
	}
	for name, item := range reader.readNamedTables("params", `{ name = "door", default = true }`) {
		if !IsToolName(name) {
			item.failf("the name %.64q must be one word of letters, digits, - and _", name)
		}
		if slices.ContainsFunc(spec.Params, func(other tilemap.Field) bool { return other.Name == name }) {
			item.failf("there is already a param called %q", name)
		}
		param := readParam(name, item)
		param.Help = truncateLine(param.Help, maxToolHelpLength)
		spec.Params = append(spec.Params, param)
	}
	runFunction := reader.readFunction("run")
	return spec, runFunction, reader.Err()
}

// checkToolFieldNames reports a misspelt field. It allows other keys, so that a tool can keep
// its own helpers in its table.
func checkToolFieldNames(reader tableReader) {
	knownKeys := []string{"title", "help", "gesture", "params", "run"}
	for _, key := range listKeyNames(reader.table) {
		closestKey := diag.ClosestMatch(key, knownKeys)
		if closestKey != key && closestKey != "" && diag.IsAnagram(normalizeFieldName(key), normalizeFieldName(closestKey)) {
			reader.failf("%s", diag.FormatUnknownName("field", key, knownKeys))
		}
	}
}

// listToolTypes returns the types of the API that describe an editor tool.
func listToolTypes() []apiType {
	return []apiType{{
		name: "Tool", doc: "The table that an editor tool returns.",
		fields: []apiField{
			{"title?", "string", "The name that the editor shows. The default is the name of the file"},
			{"help?", "string", "One line for the command palette, the menu and the help"},
			{"gesture?", `"click"|"stroke"|"rect"|"none"`, "The input that runs the tool. The default is `click`"},
			{"params?", "Param[]", "The fields of the tool's form"},
			{"run", "fun(context: ToolContext)", "The function that changes the map"},
		},
	}, {
		name: "ToolContext", doc: "The argument of an editor tool's `run`.",
		fields: []apiField{
			{"x", "integer", "The column of the cell that the tool is used on"},
			{"y", "integer", "The row of that cell"},
			{"start_x", "integer", "The column at which the stroke or the rectangle began. For other gestures it equals `x`"},
			{"start_y", "integer", "The row at which the gesture began"},
			{"selection?", "Region", "The selected cells, or nil if there are none"},
			{"layer", "string", "The current layer"},
			{"tile", "string", "The current tile"},
			{"params", "table<string, any>", "The value of each of the tool's params"},
			{"preview", "boolean", "Whether the result is only shown, and then discarded"},
		},
	}}
}
