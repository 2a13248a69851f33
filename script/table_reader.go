package script

import (
	"fmt"
	"iter"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tilery/internal/diag"
	"tilery/script/sandbox"
)

// tableReader reads typed fields from a table that a ruleset has built. A missing
// or invalid field gives a zero value. A reader and the readers of its nested
// tables share their first error, so the caller checks Err only once.
type tableReader struct {
	table    *lua.LTable
	name     string   // of the table, in errors
	position diag.Pos // of errors
	firstErr *error
}

func newTableReader(table *lua.LTable, name string, position diag.Pos) tableReader {
	return tableReader{table, name, position, new(error)}
}

// Err returns the first error of r, or of a reader that was derived from it.
func (r tableReader) Err() error { return *r.firstErr }

func (r tableReader) failf(format string, args ...any) {
	if *r.firstErr == nil {
		*r.firstErr = diag.Errorf(r.position, "%s: %s", r.name, fmt.Sprintf(format, args...))
	}
}

func (r tableReader) hasField(key string) bool { return r.table.RawGetString(key) != lua.LNil }

func (r tableReader) rejectOtherKeys(allowedKeys ...string) {
	for _, key := range listKeyNames(r.table) {
		if !slices.Contains(allowedKeys, key) {
			r.failf("%s", diag.FormatUnknownName("key", key, allowedKeys))
		}
	}
}

// readField returns the field key if it has the type T, which expected describes.
func (r tableReader) readField[T lua.LValue](key, expected string) T {
	field := r.table.RawGetString(key)
	value, hasType := field.(T)
	if !hasType && field != lua.LNil {
		r.failf("%s must be %s, not %s", key, expected, describeValue(field))
	}
	return value
}

func (r tableReader) readString(key string) string {
	return string(r.readField[lua.LString](key, "a string"))
}

func (r tableReader) readBool(key string) bool {
	return bool(r.readField[lua.LBool](key, "true or false"))
}

// readFunction rejects a function that was defined as a method.
func (r tableReader) readFunction(key string) *lua.LFunction {
	function := r.readField[*lua.LFunction](key, "a function")
	hasParameters := function != nil && !function.IsG && function.Proto.NumParameters > 0
	if hasParameters && function.Proto.DbgLocals[0].Name == "self" {
		r.position = getFunctionPosition(function)
		r.failf("%s is called with no self; write it with a dot, not a colon", key)
	}
	return function
}

func (r tableReader) readOptionalNumber(key string) *float64 {
	if !r.hasField(key) {
		return nil
	}
	return new(float64(r.readField[lua.LNumber](key, "a number")))
}

// readTable returns a reader for the table at key, or for an empty table.
func (r tableReader) readTable(key string) tableReader {
	nested := r
	nested.name = r.name + "." + key
	nested.table = r.readField[*lua.LTable](key, "a table")
	if nested.table == nil {
		nested.table = &lua.LTable{}
	}
	return nested
}

func (r tableReader) readStrings(key string) []string {
	var items []string
	list := r.readTable(key)
	for _, index := range sandbox.SortedKeys(list.table) {
		item, isString := list.table.RawGet(index).(lua.LString)
		if !isString {
			list.failf("it must be a list of strings")
		}
		items = append(items, string(item))
	}
	return items
}

// maxNamedTables bounds each of the actions, the params and the marks of a ruleset.
const maxNamedTables = 256

// readNamedTables yields a name and a reader for each table in the table at key.
// The name is the item's key if that is a string, and otherwise its field name.
// example is a valid item, for errors.
func (r tableReader) readNamedTables(key, example string) iter.Seq2[string, tableReader] {
	return func(yield func(string, tableReader) bool) {
		list := r.readTable(key)
		itemKeys := sandbox.SortedKeys(list.table)
		if len(itemKeys) > maxNamedTables {
			list.failf("it can have at most %d entries", maxNamedTables)
			return
		}
		for _, itemKey := range itemKeys {
			value := list.table.RawGet(itemKey)
			table, isTable := value.(*lua.LTable)
			if !isTable {
				list.failf("it must be a list of tables, such as { %s }, but it holds %s", example, describeValue(value))
				return
			}
			item := tableReader{table, list.name + formatKeyPath(itemKey), r.position, r.firstErr}
			name := item.readString("name")
			if keyName, isString := itemKey.(lua.LString); isString {
				name = string(keyName)
			}
			if name == "" {
				item.failf("it needs a name")
			}
			if !yield(name, item) {
				return
			}
		}
	}
}

// formatKeyPath returns the Lua syntax that selects key from a table: ".name" or "[1]".
func formatKeyPath(key lua.LValue) string {
	if name, isString := key.(lua.LString); isString {
		return "." + string(name)
	}
	return "[" + sandbox.ToString(key) + "]"
}
