package script

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"tilery/game"
	"tilery/internal/diag"
	"tilery/script/sandbox"
	"tilery/tilemap"
)

// nonReshapingCalls names the functions of map and game that can neither make a
// cell reachable nor move a mob. Every other function is assumed to be able to.
var nonReshapingCalls = strings.Fields(`
	size inside get has passable tile tiles knows title file layers prop props named name script remove free
	find each around count all any neighbours where rect flood find_components neighbour_counts line path distances sight
	say ask win lose status score hide show see forget cancel_move show_frame show_card play_sound set_cursor`)

// propertyFreeGlobals names the globals through which a script cannot reach event.props.
var propertyFreeGlobals = strings.Fields(`
	state params math string table _VERSION assert error getmetatable ipairs next pairs pcall print
	rawequal rawget rawset select setmetatable tonumber tostring type unpack xpcall`)

// InspectScript analyses the script of a tile or a cell without running it.
func (r *ruleset) InspectScript(script tilemap.Script) game.Inspection {
	inspector := inspector{ruleset: r}
	inspector.inspectSource(scriptToSource(script), true)
	result := inspector.result
	result.MayPlaceTiles = result.MayChangeRoutes || len(result.ReplacementTiles) > 0
	if r.isAdventure() && mayWinThroughKit(script.Code, inspector.kitFields, result) {
		result.MayWin = true
	}
	return result
}

// InspectRules analyses the ruleset's own code without running it.
func (r *ruleset) InspectRules() game.Inspection {
	inspector := inspector{ruleset: r}
	inspector.inspectSource(r.level.rulesetSource, false)
	if r.usesDefaultWalk {
		inspector.inspectModule("walk")
	}
	inspector.result.MayPlaceTiles = inspector.result.MayChangeRoutes
	if r.isAdventure() && !inspector.hasCustomSource {
		// The kit acts only when a script calls it, so InspectScript and InspectText report these effects.
		inspector.result.MayWin = false
		inspector.result.MayPlaceTiles = false
	}
	if r.level.rulesetPath == "" {
		return inspector.result
	}
	// The other files in the ruleset's directory may be tools with globals of
	// their own, so only their syntax is checked.
	for _, filePath := range listSiblingFiles(r.level.pack, r.level.rulesetPath) {
		source, err := readSource(r.level.pack, filePath)
		if err == nil && !slices.Contains(inspector.visitedFiles, source.File) {
			_, err = r.level.options.Chunks.compileSource(source)
		}
		inspector.addError(err)
	}
	return inspector.result
}

// inspector analyses one script and the modules that it requires.
type inspector struct {
	ruleset      *ruleset
	result       game.Inspection
	visitedFiles []string
	// kitFields has the field of each use of the global kit, or "" if the field is not known.
	kitFields []string
	// hasCustomSource is set if an inspected source is not built in.
	hasCustomSource bool
	// mayHaveLeftMap is set after a call that makes another map current, because
	// later links may be relative to that map.
	mayHaveLeftMap bool
}

// addError records err if it has a position.
func (in *inspector) addError(err error) {
	if located, hasPosition := errors.AsType[*diag.Error](err); hasPosition {
		in.result.Errors = append(in.result.Errors, located)
	}
}

// assumeAnyEffect accounts for code that cannot be analysed.
func (in *inspector) assumeAnyEffect() {
	in.result.MayChangeRoutes = true
	in.result.MayWin = true
	in.result.MayReadOwnProps = true
	in.result.ReadsAnyProp = true
}

// inspectSource analyses source. isTrigger is set for the script of a tile or a cell.
func (in *inspector) inspectSource(source sandbox.Source, isTrigger bool) {
	in.result.Source += source.Text
	in.visitedFiles = append(in.visitedFiles, source.File)
	isBuiltIn := isBuiltInSource(source)
	in.hasCustomSource = in.hasCustomSource || !isBuiltIn
	if walkSource, _ := readBuiltInModule("walk"); source == walkSource {
		return
	}
	compile := in.ruleset.level.options.Chunks.compileSource
	if isTrigger { // there may be very many, and each is inspected once
		compile = sandbox.Compile
	}
	chunk, err := compile(source)
	if err != nil {
		in.addError(err)
		in.assumeAnyEffect()
		return
	}
	checker := nameChecker{ruleset: in.ruleset, isTrigger: isTrigger}
	uses := chunk.FindGlobalUses(checker.lookUpFeature)
	checker.collectAssignments(uses)
	for _, use := range uses {
		if message := checker.checkUse(use); message != "" {
			in.addError(diag.Errorf(diag.Pos{File: source.File, Line: use.Line}, "%s", message))
		}
		if !use.IsFileLocal {
			in.recordEffects(use, isTrigger)
			in.recordPropertyReads(use, isBuiltIn)
			in.checkSoundName(use, source.File)
		}
	}
}

func (in *inspector) inspectModule(name string) {
	source, err := in.ruleset.level.modules.resolveModule(name)
	switch {
	case err != nil && name == "mines":
		in.result.MayChangeRoutes = true
	case err != nil:
		in.assumeAnyEffect()
	case !slices.Contains(in.visitedFiles, source.File):
		in.inspectSource(source, false)
	}
}

// recordEffects records what use may do to the game.
func (in *inspector) recordEffects(use sandbox.GlobalUse, isTrigger bool) {
	switch use.Name {
	case "_G":
		in.assumeAnyEffect()
	case "kit":
		in.kitFields = append(in.kitFields, use.Field)
	case "require":
		name, isLiteral := callArguments(use.Args).parseString(0)
		switch {
		case !isLiteral || use.Field != "":
			in.assumeAnyEffect()
		case name == "walk" && isTrigger:
			in.result.MayChangeRoutes = true // A trigger can use it to move the player.
			in.inspectModule(name)
		default:
			in.inspectModule(name)
		}
	case "map", "game":
		name := use.Name + "." + use.Field
		if use.Field == "" || name == "game.win" || name == "map.set_script" {
			in.result.MayWin = true
		}
		isFullyDescribed := isTrigger && in.recordTriggerCall(use)
		if !isFullyDescribed && !slices.Contains(nonReshapingCalls, use.Field) {
			in.result.MayChangeRoutes = true
		}
		if name == "map.at" || name == "game.visit" {
			in.mayHaveLeftMap = true
		}
	}
}

// recordPropertyReads records which properties use may read. The built-in
// sources, for which isBuiltIn is set, never count as reading arbitrary properties.
func (in *inspector) recordPropertyReads(use sandbox.GlobalUse, isBuiltIn bool) {
	switch use.Name {
	case "event":
		if use.Field == "" || use.Field == "props" {
			in.result.MayReadOwnProps = true
		}
	case "map", "game":
		if use.Field == "" {
			in.result.MayReadOwnProps = true
		}
		property, isLiteral := callArguments(use.Args).parseString(3)
		if use.Field == "prop" && isLiteral {
			in.result.ReadsProps = append(in.result.ReadsProps, property)
		} else if !isBuiltIn && slices.Contains([]string{"", "prop", "props", "tile"}, use.Field) {
			in.result.ReadsAnyProp = true
		}
	default:
		// Any other global may be a function of the ruleset that reads event.props.
		if !slices.Contains(propertyFreeGlobals, use.Name) {
			in.result.MayReadOwnProps = true
		}
	}
}

// recordTriggerCall records the links and tiles that a call in a trigger names.
// It reports whether those describe the call's whole effect on the map.
func (in *inspector) recordTriggerCall(use sandbox.GlobalUse) bool {
	args := callArguments(use.Args)
	appendLink := func(links *[]string, index int) {
		if link, isLiteral := args.parseString(index); isLiteral && !in.mayHaveLeftMap {
			*links = append(*links, link)
		}
	}
	switch use.Name + "." + use.Field {
	case "map.teleport":
		appendLink(&in.result.RequiredLinks, 2)
		if !args.isEventCell(0) {
			return false
		}
		if link, isLiteral := args.parseString(2); isLiteral {
			in.result.TeleportLinks = append(in.result.TeleportLinks, link)
			return true
		}
		if property, isProperty := strings.CutPrefix(args.getText(2), "event.props."); isProperty && len(args) == 3 {
			in.result.TeleportLinkProps = append(in.result.TeleportLinkProps, property)
			return true
		}
	case "map.set":
		tile, isLiteral := args.parseString(3)
		if args.isEventCell(1) && (isLiteral || args.getText(3) == "nil") {
			in.result.ReplacementTiles = append(in.result.ReplacementTiles, tile)
			return true
		}
	case "map.at":
		appendLink(&in.result.RequiredLinks, 0)
	case "game.visit":
		appendLink(&in.result.RequiredMaps, 0)
	}
	return false
}

// callArguments is the value of sandbox.GlobalUse.Args.
type callArguments []string

// getText returns the argument at index, or "" if there is none.
func (args callArguments) getText(index int) string {
	if index >= len(args) {
		return ""
	}
	return args[index]
}

// parseString returns the value of the argument at index, if it is a string literal.
func (args callArguments) parseString(index int) (value string, isLiteral bool) {
	value, err := strconv.Unquote(args.getText(index))
	return value, err == nil
}

// isEventCell reports whether the two arguments from index are event.x, event.y.
func (args callArguments) isEventCell(index int) bool {
	return args.getText(index) == "event.x" && args.getText(index+1) == "event.y"
}
