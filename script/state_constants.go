package script

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
)

// constantTables names the tables that were frozen when the ruleset finished
// loading. Saved games store the names.
type constantTables struct {
	vm     *sandbox.VM
	tables []*lua.LTable

	tableBuffer []*lua.LTable // for stateDecoder.completedTables

	// buildIndex fills these when they are first needed.
	namesByTable map[*lua.LTable]string
	tablesByName map[string]*lua.LTable
}

func (c *constantTables) buildIndex() {
	if c.namesByTable != nil {
		return
	}
	c.namesByTable = map[*lua.LTable]string{}
	c.tablesByName = map[string]*lua.LTable{}
	occurrenceCounts := map[string]int{}
	for _, table := range c.tables {
		baseName, _ := c.vm.FrozenName(table)
		name := fmt.Sprint(baseName, "#", occurrenceCounts[baseName])
		occurrenceCounts[baseName]++
		c.namesByTable[table] = name
		c.tablesByName[name] = table
	}
}

func (c *constantTables) findName(table *lua.LTable) (name string, isConstant bool) {
	c.buildIndex()
	name, isConstant = c.namesByTable[table]
	return name, isConstant
}

// findTable returns the table called name, or nil.
func (c *constantTables) findTable(name string) *lua.LTable {
	c.buildIndex()
	return c.tablesByName[name]
}
