package script

import (
	"regexp"
	"slices"
	"strings"

	"tilery/game"
)

var (
	// winCommandPattern and becomeCommandPattern match at least every such command that rules/lib/story.lua accepts.
	winCommandPattern    = regexp.MustCompile(`(?i)\[(\s|\v|else)*win`)
	becomeCommandPattern = regexp.MustCompile(`(?i)\[(\s|\v|else)*become`)
	// singleKitCallPattern matches a script that is only a call without arguments.
	singleKitCallPattern = regexp.MustCompile(`^\s*kit\.\w+\(\)\s*$`)
)

// textFreeKitFunctions names the functions of rules/lib/kit.lua that neither win nor run a text.
var textFreeKitFunctions = strings.Fields("has give take remember forget open close toggle teleport push hurt heal activate_mobs")

// propertyKitFunctions names the functions of rules/lib/kit.lua that can win only by a text in event.props.
var propertyKitFunctions = strings.Fields("door talk note pickup chest lever plate trap travel")

// isAdventure reports whether r is the built-in ruleset that defines the global kit.
func (r *ruleset) isAdventure() bool {
	source, _ := readBuiltInModule("adventure")
	return r.level.rulesetSource == source
}

// InspectText analyses the commands in text. Only the adventure kit runs such commands,
// and any other ruleset that requires the kit is assumed to have all of its effects.
func (r *ruleset) InspectText(text string) game.Inspection {
	if !strings.Contains(text, "[") || !r.isAdventure() {
		return game.Inspection{}
	}
	return game.Inspection{MayWin: winCommandPattern.MatchString(text), MayPlaceTiles: becomeCommandPattern.MatchString(text), SoundNames: listSoundCommands(text)}
}

// mayWinThroughKit reports whether code, which uses kitFields of the global kit and has the
// effects in inspection, may make the kit win other than by a text that is stored in a map.
func mayWinThroughKit(code string, kitFields []string, inspection game.Inspection) bool {
	if inspection.MayPlaceTiles { // such code may also set a text property
		return true
	}
	hasStoredProps := singleKitCallPattern.MatchString(code) // other code may assign to event.props
	return slices.ContainsFunc(kitFields, func(field string) bool {
		runsStoredText := hasStoredProps && slices.Contains(propertyKitFunctions, field)
		return !runsStoredText && !slices.Contains(textFreeKitFunctions, field)
	})
}
