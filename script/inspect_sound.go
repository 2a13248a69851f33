package script

import (
	"regexp"

	"tilery/internal/diag"
	"tilery/script/sandbox"
	"tilery/tilemap/sound"
)

// soundCommandPattern matches the adventure kit's [sound NAME], unless NAME has a placeholder.
var soundCommandPattern = regexp.MustCompile(`\[sound\s+([^\s\[\]{}]+)\s*\]`)

// listSoundCommands returns the name in each [sound NAME] of text.
func listSoundCommands(text string) []string {
	var names []string
	for _, match := range soundCommandPattern.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	return names
}

// checkSoundName records an error if use, in the file fileName, plays a literal name that is not a sound.
func (in *inspector) checkSoundName(use sandbox.GlobalUse, fileName string) {
	if use.Name != "game" || use.Field != "play_sound" {
		return
	}
	name, isLiteral := callArguments(use.Args).parseString(0)
	if !isLiteral || sound.IsBuiltIn(name) {
		return
	}
	if in.ruleset.effectFiles == nil {
		in.ruleset.effectFiles = sound.ListEffectFiles(in.ruleset.level.pack)
	}
	if err := in.ruleset.effectFiles.CheckName(name); err != nil {
		in.addError(diag.Errorf(diag.Pos{File: fileName, Line: use.Line}, "%v", err))
	}
}
