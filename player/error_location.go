package player

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"tilery/game"
	"tilery/rules"
	"tilery/tilemap"
)

// ErrorLocation is an error together with the source line and the cell that caused it.
type ErrorLocation struct {
	Err error
	// Pos is the position in a source file, or zero if it is unknown.
	Pos tilemap.SourcePos
	// SourceLine is the text of the line at Pos, or "" if it is not available.
	SourceLine string

	// OnCell is true if a cell's script was running. The fields below are set only then.
	OnCell bool
	Path   string // of the map, within its pack
	Layer  string
	At     tilemap.Point
	Hook   tilemap.Hook
}

// locateError returns what is known of the origin of err. readSource may be nil.
func locateError(err error, readSource func(path string) string) *ErrorLocation {
	location := &ErrorLocation{Err: err}
	if located, ok := errors.AsType[*tilemap.SourceError](err); ok {
		location.Pos = located.Pos
	}
	if trigger, ok := errors.AsType[*game.TriggerError](err); ok {
		location.OnCell = true
		location.Path = trigger.Path
		location.Layer = trigger.Layer.Name()
		location.At = trigger.At
		location.Hook = trigger.Hook
		location.SourceLine = findScriptLine(trigger.Script, location.Pos)
	}
	if location.SourceLine == "" && readSource != nil {
		location.SourceLine = findLine(readSource(location.Pos.File), location.Pos.Line)
	}
	if name, isBuiltin := strings.CutPrefix(location.Pos.File, "rules/"); isBuiltin && location.SourceLine == "" {
		data, _ := fs.ReadFile(rules.FS, name)
		location.SourceLine = findLine(string(data), location.Pos.Line)
	}
	return location
}

// findScriptLine returns the line of script at pos, or "" if pos is in another file.
// It takes precedence over the file, because the script may have unsaved changes or no file.
func findScriptLine(script *tilemap.Script, pos tilemap.SourcePos) string {
	isUnsavedScript := script.Pos.File == "" && path.Ext(pos.File) != ".lua"
	if script.Pos.File != pos.File && !isUnsavedScript {
		return ""
	}
	return findLine(script.Code, pos.Line-max(script.Pos.Line, 1)+1)
}

// findLine returns the line of text at lineNumber, counted from 1, without surrounding space; or "".
func findLine(text string, lineNumber int) string {
	for line := range strings.Lines(text) {
		lineNumber--
		if lineNumber == 0 {
			return strings.TrimSpace(line)
		}
	}
	return ""
}
