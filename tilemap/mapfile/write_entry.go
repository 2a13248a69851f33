package mapfile

import (
	"maps"

	"tilery/internal/memorycap"
	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// These constructors return an entry without a value if the key is to be omitted.
// yamldoc.NewMap drops such an entry.

// newEntry omits the key if value is nil.
func newEntry(key string, value any) yamldoc.Entry {
	if value == nil {
		return yamldoc.Entry{}
	}
	return yamldoc.NewEntry(key, yamldoc.NewNode(value))
}

// newOptionalEntry omits the key if value is zero or empty.
func newOptionalEntry(key string, value any) yamldoc.Entry {
	node := yamldoc.NewOptionalNode(value)
	if node == nil {
		return yamldoc.Entry{}
	}
	return yamldoc.NewOptionalEntry(key, node)
}

// newPropertiesEntry is newOptionalEntry without the nil values of properties, which mean unset.
func newPropertiesEntry(key string, properties map[string]any) yamldoc.Entry {
	for _, value := range properties {
		if value == nil {
			properties = maps.Clone(properties)
			maps.DeleteFunc(properties, func(_ string, value any) bool { return value == nil })
			break
		}
	}
	return newOptionalEntry(key, properties)
}

func newPointEntry(key string, point tilemap.Point) yamldoc.Entry {
	return newEntry(key, [2]int{point.X, point.Y})
}

// newOptionalPointEntry omits the key if point is zero.
func newOptionalPointEntry(key string, point tilemap.Point) yamldoc.Entry {
	if point == (tilemap.Point{}) {
		return yamldoc.Entry{}
	}
	return newPointEntry(key, point)
}

// newQuotedEntry omits the key if text is empty.
func newQuotedEntry(key, text string) yamldoc.Entry {
	if text == "" {
		return yamldoc.Entry{}
	}
	return yamldoc.NewEntry(key, yamldoc.NewQuotedString(text))
}

// buildScriptedRecord returns a map of leading, scripts and trailing. It has block style if there is a script.
func buildScriptedRecord(leading []yamldoc.Entry, scripts tilemap.Scripts, trailing ...yamldoc.Entry) *yamldoc.Node {
	entries := leading
	hasScript := false
	for hook, script := range scripts {
		if script.Code != "" {
			entries = append(entries, newQuotedEntry(tilemap.Hook(hook).String(), script.Code))
			hasScript = true
		}
	}
	record := yamldoc.NewMap(append(entries, trailing...)...)
	if hasScript {
		record.SetBlockStyle()
	}
	return record
}

// replaceOrOmit returns source with the entries of replacement. It returns nil, to omit the
// key, if replacement is empty and source is absent or was not empty.
func replaceOrOmit(source, replacement *yamldoc.Node) *yamldoc.Node {
	if len(replacement.Entries()) == 0 && (source == nil || len(source.Entries()) > 0) {
		return nil
	}
	return source.WithEntries(replacement)
}

func joinOutput(output yamldoc.Output, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	if err := memorycap.CheckBlock(int64(output.Size())); err != nil {
		return nil, err
	}
	return output.Bytes(), nil
}
