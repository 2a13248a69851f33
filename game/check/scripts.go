package check

import (
	"cmp"
	"regexp"
	"slices"

	"tilery/game"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// codeAnalysis accumulates what is known about the ruleset and about the scripts inspected so far.
type codeAnalysis struct {
	inspector game.Inspector // nil if the rules do not load, or cannot inspect code
	ruleset   game.Inspection
	byCode    map[string]game.Inspection

	// usedWords has the field names, and the first words of strings, in all of that code.
	usedWords map[string]bool
	// quotedWords has the first words of strings, except those in a built-in ruleset.
	quotedWords map[string]bool
	// readProps and readsAnyProp combine the like-named fields of the inspections.
	readProps    map[string]bool
	readsAnyProp bool
}

// newCodeAnalysis inspects rules, which may be nil.
func newCodeAnalysis(rules game.Rules, isBuiltIn bool) codeAnalysis {
	a := codeAnalysis{
		byCode:      map[string]game.Inspection{},
		usedWords:   map[string]bool{},
		quotedWords: map[string]bool{},
		readProps:   map[string]bool{},
	}
	a.inspector, _ = rules.(game.Inspector)
	if a.inspector != nil {
		a.ruleset = a.inspector.InspectRules()
		a.addInspection(a.ruleset, a.ruleset.Source, isBuiltIn)
	}
	return a
}

// inspectScript returns the inspection of script, which is empty if there is no inspector.
func (a *codeAnalysis) inspectScript(script tilemap.Script) game.Inspection {
	inspection, isCached := a.byCode[script.Code]
	// Errors are not reused, because they have the position of their own copy of the code.
	if script.Code == "" || a.inspector == nil || isCached && len(inspection.Errors) == 0 {
		return inspection
	}
	script.Pos.File = cmp.Or(script.Pos.File, "script")
	inspection = a.inspector.InspectScript(script)
	a.byCode[script.Code] = inspection
	a.addInspection(inspection, script.Code, false)
	return inspection
}

// wordPattern matches a field name or the start of a string, with the character before it.
var wordPattern = regexp.MustCompile(`[."'][\pL\pN_]*`)

func (a *codeAnalysis) addInspection(inspection game.Inspection, code string, isBuiltIn bool) {
	for _, match := range wordPattern.FindAllString(code, -1) {
		word := match[1:]
		a.usedWords[word] = true
		if match[0] != '.' && !isBuiltIn {
			a.quotedWords[word] = true
		}
	}
	for _, name := range inspection.ReadsProps {
		a.readProps[name] = true
	}
	a.readsAnyProp = a.readsAnyProp || inspection.ReadsAnyProp
}

// mayUseName reports whether the code may use name as a field or a string. With
// no inspector, it may use any name.
func (a *codeAnalysis) mayUseName(name string) bool {
	firstWord := wordPattern.FindString("." + name)[1:]
	return a.inspector == nil || a.usedWords[firstWord]
}

// checkScripts inspects the ruleset and every script of the tileset and the map, and reports their errors.
func (c *mapChecker) checkScripts() {
	c.code = newCodeAnalysis(c.rules, !mapfile.IsLua(c.entryFile.Rules()))
	for _, err := range c.code.ruleset.Errors {
		c.reportError(err)
	}
	for _, tile := range c.m.Tileset().All() {
		for _, script := range tile.Scripts {
			for _, err := range c.code.inspectScript(script).Errors {
				c.reportError(err)
			}
		}
	}
	for _, layer := range c.m.Layers() {
		for at, data := range layer.AllData() {
			for hook, script := range data.Scripts {
				c.checkCellScript(layer, at, tilemap.Hook(hook), script)
			}
		}
	}
}

func (c *mapChecker) checkCellScript(layer *tilemap.Layer, at tilemap.Point, hook tilemap.Hook, script tilemap.Script) {
	for _, err := range c.code.inspectScript(script).Errors {
		if script.Pos.File == "" { // the script has not been saved, so its lines are not the file's
			c.reportCell(layer, at, "%s, line %d: %s", hook, err.Line, err.Message)
			continue
		}
		c.findings = append(c.findings, Finding{Pos: err.Pos, Message: err.Message, Path: c.file.Path, Cell: new(at), Layer: layer.Name()})
	}
}

// cellScript is the inspected script that a cell runs for one hook.
type cellScript struct {
	layer *tilemap.Layer
	at    tilemap.Point
	hook  tilemap.Hook
	game.Inspection
}

// listTeleportLinks returns the links to which the script may teleport a mob.
func (s cellScript) listTeleportLinks() []string {
	links := slices.Clone(s.TeleportLinks)
	for _, propName := range s.TeleportLinkProps {
		if link, ok := s.layer.Prop(s.at, propName).(string); ok && link != "" {
			links = append(links, link)
		}
	}
	return links
}

// inspectCell returns the scripts of every layer and hook of one cell of m.
func (a *codeAnalysis) inspectCell(m *tilemap.Map, at tilemap.Point) []cellScript {
	var scripts []cellScript
	for _, layer := range m.Layers() {
		for hook := range tilemap.OnTurn + 1 {
			if script := layer.Script(at, hook); script != nil {
				scripts = append(scripts, cellScript{layer, at, hook, a.inspectScript(*script)})
			}
		}
	}
	return scripts
}

// inspectMap returns the scripts of all cells of m.
func (a *codeAnalysis) inspectMap(m *tilemap.Map) []cellScript {
	var scripts []cellScript
	for at := range m.ScriptedMask().Points(m.Bounds()) {
		scripts = append(scripts, a.inspectCell(m, at)...)
	}
	return scripts
}

// mayOpenOtherCells reports whether script, or the script of a tile that its cell
// becomes, could make a cell other than its own reachable.
func (a *codeAnalysis) mayOpenOtherCells(script cellScript) bool {
	if script.MayChangeRoutes {
		return true
	}
	tileset := script.layer.Tileset()
	isThirdTile := func(name string) bool { return name != "" && name != script.layer.Tile(script.at).Name }
	for _, name := range script.ReplacementTiles {
		tile := tileset.FindTile(name)
		if tile == nil {
			continue
		}
		for _, nextScript := range tile.Scripts {
			next := a.inspectScript(nextScript)
			if next.MayChangeRoutes || len(next.TeleportLinks) > 0 || len(next.TeleportLinkProps) > 0 || slices.ContainsFunc(next.ReplacementTiles, isThirdTile) {
				return true
			}
		}
	}
	return false
}
