package script

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
	"tilery/tilemap"
)

// Plain data is what a map file can store: nil, booleans, finite numbers, strings,
// and lists and string-keyed maps of those.

// maxTableDepth is how deeply tables may nest in `state` and in properties.
const maxTableDepth = 100

// toLua returns a Lua copy of the plain data value, whose tables are from sandbox.VM.NewTable.
func (h *host) toLua(value any) lua.LValue { return h.copyToLua(value, lua.LNil) }

// toReadOnlyLua is toLua for a cell's properties. During play the copy is
// read-only, because a change to it would not reach the map.
func (h *host) toReadOnlyLua(value any) lua.LValue {
	return h.copyToLua(value, cmp.Or(h.propsMetatable, lua.LNil))
}

// copyToLua is toLua, and gives metatable to every table of the copy.
func (h *host) copyToLua(value any, metatable lua.LValue) lua.LValue {
	h.ChargeSteps(8)
	var table *lua.LTable
	switch value := value.(type) {
	case bool:
		return lua.LBool(value)
	case string:
		return lua.LString(value)
	case []string:
		table = h.copyListToLua(value, metatable)
	case []any:
		table = h.copyListToLua(value, metatable)
	case map[string]any:
		h.ChargeSteps(32)
		table = h.NewTable(0, len(value))
		for key, field := range value {
			if copied := h.copyToLua(field, metatable); copied != lua.LNil {
				h.SetField(table, key, copied)
			}
		}
	default:
		if number, isNumber := tilemap.ToFloat(value); isNumber {
			return sandbox.NewNumber(number)
		}
		return lua.LNil
	}
	table.Metatable = metatable
	return table
}

func (h *host) copyListToLua[T any](items []T, metatable lua.LValue) *lua.LTable {
	table := h.NewTable(len(items), 0)
	for i, item := range items {
		table.RawSetInt(i+1, h.copyToLua(item, metatable))
	}
	return table
}

// valueConverter copies Lua values to plain data. A table whose keys are exactly
// 1 to n becomes a list.
type valueConverter struct {
	// chargedVM, if not nil, is charged a step for each byte of the copy.
	chargedVM *sandbox.VM
	// isForDisplay converts what plain data cannot hold to a description, instead of failing.
	isForDisplay bool
}

func (c valueConverter) chargeBytes(byteCount int) {
	if c.chargedVM != nil {
		c.chargedVM.ChargeSteps(byteCount)
	}
}

// convertValue converts value, which is nested in depth tables.
func (c valueConverter) convertValue(value lua.LValue, depth int) (any, error) {
	c.chargeBytes(32)
	switch value := value.(type) {
	case *lua.LNilType:
		return nil, nil
	case lua.LBool:
		return bool(value), nil
	case lua.LNumber:
		if number := float64(value); !math.IsNaN(number) && !math.IsInf(number, 0) {
			return number, nil
		}
	case lua.LString:
		c.chargeBytes(len(value))
		return string(value), nil
	case *lua.LTable:
		if depth > maxTableDepth {
			return nil, errors.New("the table contains itself, or is nested too deeply")
		}
		c.chargeBytes(256)
		return c.convertTable(value, depth)
	}
	if c.isForDisplay {
		return describeValue(value), nil
	}
	return nil, fmt.Errorf("%s is not plain data: only booleans, finite numbers, strings and tables of them are", describeValue(value))
}

func (c valueConverter) convertTable(table *lua.LTable, depth int) (any, error) {
	keys := sandbox.SortedKeys(table)
	isList := len(keys) > 0 && len(keys) == table.Len() && keys[len(keys)-1] == lua.LNumber(len(keys))
	if !isList {
		return c.convertRecord(table, depth)
	}
	items := make([]any, len(keys))
	for i, key := range keys {
		item, err := c.convertValue(table.RawGet(key), depth+1)
		if err != nil {
			return nil, err
		}
		items[i] = item
	}
	return items, nil
}

func (c valueConverter) convertRecord(table *lua.LTable, depth int) (map[string]any, error) {
	fields := map[string]any{}
	for _, key := range sandbox.SortedKeys(table) {
		name := sandbox.ToString(key)
		switch {
		case key.Type() == lua.LTString:
		case !c.isForDisplay:
			return nil, fmt.Errorf("a table here must be a list with no gaps, or have only strings for keys; this one has the key %s", describeValue(key))
		case table.RawGetString(name) != lua.LNil:
			name = "[" + name + "]"
		}
		c.chargeBytes(len(name))
		field, err := c.convertValue(table.RawGet(key), depth+1)
		if err != nil {
			return nil, err
		}
		fields[name] = field
	}
	return fields, nil
}

// checkPlainData returns a copy of the argument at index, for the map to keep.
func (h *host) checkPlainData(index int) any {
	value, err := valueConverter{chargedVM: h.VM}.convertValue(h.Argument(index), 0)
	h.raiseIfError(err)
	return value
}

// checkPlainTable is checkPlainData for an optional table with string keys.
func (h *host) checkPlainTable(index int) map[string]any {
	fields, isRecord := h.checkPlainData(index).(map[string]any)
	if !isRecord && h.hasArgument(index) {
		h.raiseArgumentError(index, "a table of named values")
	}
	return fields
}
