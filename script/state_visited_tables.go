package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// encodedTable describes a table in the output. expandedSize is 0 until it is complete.
type encodedTable struct{ index, expandedSize int }

// visitedTables holds an encodedTable for each table that the encoder has reached.
type visitedTables struct {
	tables  []*lua.LTable
	encoded []encodedTable
	indexes map[*lua.LTable]int // of the tables after the first maxScannedTables
}

// maxScannedTables is the number of tables for which a linear search is faster than a map.
const maxScannedTables = 48

// visitTable returns the index of table in v.encoded, and adds it if isVisited is false.
func (v *visitedTables) visitTable(table *lua.LTable) (index int, isVisited bool) {
	if index := slices.Index(v.tables, table); index >= 0 {
		return index, true
	}
	if index, isVisited := v.indexes[table]; isVisited {
		return index, true
	}
	index = len(v.encoded)
	v.encoded = append(v.encoded, encodedTable{})
	if index < maxScannedTables {
		v.tables = append(v.tables, table)
		return index, false
	}
	if v.indexes == nil {
		v.indexes = map[*lua.LTable]int{}
	}
	v.indexes[table] = index
	return index, false
}

func (v *visitedTables) clearTables() {
	clear(v.tables)
	clear(v.indexes)
	v.tables, v.encoded = v.tables[:0], v.encoded[:0]
}
