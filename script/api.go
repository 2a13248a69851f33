package script

import (
	"iter"
	"strings"
	"sync"
)

// apiSection is one section of the reference.
type apiSection struct {
	title, intro string
	entries      []apiEntry
}

// apiEntry declares a function of the API or, if run is nil, a field of a ruleset.
type apiEntry struct {
	name    string // such as map.get, Region:has or rules.on_move
	params  string // in the syntax of the Lua Language Server: "x: integer, ways?: Ways"
	returns string // "x: integer?, y: integer?", or the type of a field that is not a function
	doc     string
	// example is Lua that a test runs on the reference's sample map. A comment that
	// starts with "-->" gives an expected line of output, and "-- moves:" gives the
	// moves to play. The example of a field is the body of a ruleset.
	example    string
	isPlayOnly bool
	// isConsoleOnly makes the test run example in a Console instead of a game.
	isConsoleOnly bool
	// run reads its arguments from the Lua stack, pushes its results, and returns their number.
	run func(*host) int
}

// apiSections returns the whole API, in the order of the reference.
var apiSections = sync.OnceValue(func() []apiSection {
	return []apiSection{
		newCellsSection(), newDataSection(), newMobsSection(), newPiecesSection(), newSearchSection(),
		newBoardSection(), newTerrainSection(), newPathsSection(), newRegionsSection(), newGridsSection(), newMatchingSection(),
		newGameSection(), newPresentationSection(), newRulesSection(), newHooksSection(), newMinesSection(),
		newSolverSection(),
	}
})

// iterateAPIEntries yields the entries of all sections.
func iterateAPIEntries() iter.Seq[*apiEntry] {
	return func(yield func(*apiEntry) bool) {
		for _, section := range apiSections() {
			for i := range section.entries {
				if !yield(&section.entries[i]) {
					return
				}
			}
		}
	}
}

// ownerKind says how scripts reach the table that holds an entry.
type ownerKind int

const (
	globalOwner ownerKind = iota // map or game
	moduleOwner                  // a result of require
	classOwner                   // the methods of a kind of userdata
)

// splitName returns the name of the table that holds e, and the key of e in it.
func (e *apiEntry) splitName() (owner, key string) {
	separatorIndex := strings.IndexAny(e.name, ".:")
	return e.name[:separatorIndex], e.name[separatorIndex+1:]
}

func (e *apiEntry) classifyOwner() ownerKind {
	switch owner, _ := e.splitName(); {
	case strings.Contains(e.name, ":"):
		return classOwner
	case owner == "map" || owner == "game":
		return globalOwner
	}
	return moduleOwner
}

// apiParameter is one parameter or result of an entry.
type apiParameter struct{ name, typeName string }

// parseParameters parses apiEntry.params or apiEntry.returns. A comma within the
// brackets of a type does not separate parameters.
func parseParameters(list string) []apiParameter {
	var parameters []apiParameter
	depth, start := 0, 0
	for i, char := range list + "," {
		switch {
		case strings.ContainsRune("(<{", char):
			depth++
		case strings.ContainsRune(")>}", char):
			depth--
		case char == ',' && depth == 0 && i > start:
			name, typeName, _ := strings.Cut(strings.TrimSpace(list[start:i]), ": ")
			parameters = append(parameters, apiParameter{name, typeName})
			start = i + 1
		}
	}
	return parameters
}

// formatSignature returns a call of e without types, such as "map.get(layer, x, y)".
func (e *apiEntry) formatSignature() string {
	var names []string
	for _, parameter := range parseParameters(e.params) {
		names = append(names, parameter.name)
	}
	return e.name + "(" + strings.Join(names, ", ") + ")"
}

// isFunction is false for a field such as rules.title.
func (e *apiEntry) isFunction() bool { return e.returns == "" || strings.Contains(e.returns, ": ") }

// isOperator reports whether key names a metamethod, such as __add.
func isOperator(key string) bool { return strings.HasPrefix(key, "__") }
