package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tilery/internal/diag"
	"tilery/script/sandbox"
)

// excludedGlobals are the standard names of Lua 5.1 that the sandbox omits.
var excludedGlobals = strings.Fields("io os debug coroutine package load loadstring loadfile dofile setfenv getfenv")

// portableNames are the other names that portable libraries test for, because
// only some versions or hosts of Lua have them.
var portableNames = strings.Fields(`
	_ENV arg bit bit32 collectgarbage ffi gcinfo jit love module newproxy ngx rawlen utf8 vim warn
	math.maxinteger math.mininteger math.mod math.tointeger math.type math.ult
	string.dump string.gfind string.pack string.packsize string.unpack
	table.clear table.create table.foreach table.foreachi table.move table.new table.pack table.setn table.unpack`)

var standardLibraries = []string{"math", "string", "table"}

// nameChecker finds the uses of globals in one script that must fail at run time.
// Globals are frozen once the ruleset has loaded, so it knows all of them.
type nameChecker struct {
	ruleset       *ruleset
	isTrigger     bool            // the script belongs to a tile or a cell
	assignedNames map[string]bool // the globals that the script assigns
}

func (c *nameChecker) collectAssignments(uses []sandbox.GlobalUse) {
	c.assignedNames = map[string]bool{}
	for _, use := range uses {
		if use.IsAssignment && use.Field == "" {
			c.assignedNames[use.Name] = true
		}
	}
}

// checkUse returns the reason why use must fail, or "".
func (c *nameChecker) checkUse(use sandbox.GlobalUse) string {
	if use.IsUnreachable {
		return ""
	}
	if use.IsAssignment && use.Field == "" {
		return c.checkAssignment(use)
	}
	globals := c.ruleset.L.G.Global
	value := globals.RawGetString(use.Name)
	table, isTable := value.(*lua.LTable)
	isLibrary := slices.Contains(standardLibraries, use.Name)
	var knownFields []string
	switch {
	case use.Name == "event":
		knownFields = listEventFields()
	case value == lua.LNil:
		isFeatureTest := use.IsTest && use.Field == "" && c.isOptional(use.Name, "")
		if isFeatureTest || globals.Metatable != lua.LNil || c.assignedNames[use.Name] {
			return ""
		}
		return diag.FormatUnknownName("name", use.Name, c.listGlobalNames()) + explainExcludedGlobal(use.Name)
	case use.Name == "params":
		knownFields = c.ruleset.listParamNames()
	case isLibrary && use.IsTest && c.isOptional(use.Name, use.Field):
		return ""
	case isTable && !use.IsAssignment && (isLibrary || use.Name == "map" || use.Name == "game"):
		knownFields = listKeyNames(table)
	default:
		return ""
	}
	if use.Field == "" || slices.Contains(knownFields, use.Field) {
		return ""
	}
	return diag.FormatUnknownName("field of "+use.Name, use.Field, knownFields)
}

// checkAssignment is checkUse for an assignment to a variable.
func (c *nameChecker) checkAssignment(use sandbox.GlobalUse) string {
	isInHandler := use.Function == "run" || slices.Contains(handlerNames, use.Function)
	isFrozen := isInHandler || c.isTrigger
	if use.IsFileLocal {
		isFrozen = isInHandler && !c.isTrigger // A trigger's locals are new on each run.
	}
	switch {
	case !isFrozen:
		return ""
	case use.Name == "state" && !use.IsFileLocal:
		return "cannot replace `state` itself; set its fields, as in state.n = 0"
	}
	return "cannot change '" + use.Name + "' during play; keep it in `state`, or in a local of this function"
}

func (c *nameChecker) listGlobalNames() []string {
	return append(listKeyNames(c.ruleset.L.G.Global), "event")
}

// isOptional reports whether a test of the missing global name, or of its missing
// field, is a feature test and not a mistake. That holds for a name from another
// Lua and, in a Lua file, for any global that is not close to an existing one.
func (c *nameChecker) isOptional(name, field string) bool {
	if field != "" {
		return slices.Contains(portableNames, name+"."+field)
	}
	if slices.Contains(excludedGlobals, name) || slices.Contains(portableNames, name) {
		return true
	}
	return !c.isTrigger && diag.ClosestMatch(name, c.listGlobalNames()) == ""
}

// lookUpFeature is the sandbox.GlobalLookup for the script. It gives the values
// that feature tests depend on: optional names, functions and _VERSION.
func (c *nameChecker) lookUpFeature(name, field string) lua.LValue {
	value := c.ruleset.L.G.Global.RawGetString(name)
	if field != "" {
		library, isTable := value.(*lua.LTable)
		if !isTable || !slices.Contains(standardLibraries, name) {
			return nil
		}
		value = library.RawGetString(field)
	}
	isMissing := value == lua.LNil && name != "event" && c.isOptional(name, field)
	if isMissing || value.Type() == lua.LTFunction || name == "_VERSION" {
		return value
	}
	return nil
}

// explainExcludedGlobal returns a suffix for an error about name, if the sandbox
// omits that global on purpose. Otherwise it returns "".
func explainExcludedGlobal(name string) string {
	if slices.Contains(excludedGlobals, name) {
		return " (scripts run in a sandbox, which has no " + name + ")"
	}
	return ""
}

func listEventFields() []string {
	var names []string
	for _, field := range newEventType().fields {
		names = append(names, strings.TrimSuffix(field.name, "?"))
	}
	return names
}
