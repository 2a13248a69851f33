package document

import (
	"fmt"
	"maps"
	"slices"

	"tilery/game"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// SetSettings replaces the settings of the map of doc with info, as one undo step. It loads
// the tileset that info selects. If the rules change, it removes the params that the new
// rules reject, and returns their names.
func SetSettings(doc *Document, info tilemap.Info) (removedParams []string, err error) {
	file, oldInfo := doc.File, doc.Map().Info()
	if info.Music != oldInfo.Music && info.Music != "" && !mapfile.IsAudioPath(info.Music) {
		return nil, fmt.Errorf("music must be the path of a .wav or .ogg file, not %q", info.Music)
	}
	hasNewRules := info.Rules != oldInfo.Rules
	err = doc.EditMap("settings", func() error {
		file.Map.SetInfo(info)
		// A Lua ruleset is not checked, because it may not have been written yet.
		if hasNewRules && !mapfile.IsLua(info.Rules) {
			if _, err := script.NewLevel(file, script.Options{}); err != nil {
				return err
			}
		}
		if file.Pack.TilesetFor(file.Path, info) != file.Pack.TilesetFor(file.Path, oldInfo) {
			if err := ReloadSharedTiles(file); err != nil {
				return err
			}
		}
		if hasNewRules {
			removedParams = removeInvalidParams(file)
		}
		return nil
	})
	return removedParams, err
}

// SetParams replaces the params of the map of doc, as one undo step.
func SetParams(doc *Document, params map[string]any) error {
	info := doc.Map().Info()
	if len(params) > 0 || len(info.Params) > 0 {
		info.Params = maps.Clone(params)
	}
	return doc.EditMap("params", func() error {
		doc.Map().SetInfo(info)
		return nil
	})
}

// LoadRulesSpec returns what the rules of file declare.
func LoadRulesSpec(file *mapfile.File) (*game.Spec, error) {
	level, err := script.NewLevel(file, script.Options{})
	if err != nil {
		return nil, err
	}
	return game.LoadSpec(level)
}

// LoadTextCheck returns the syntax check that the rules of file have for the text property or
// param name. It returns nil if they have none, or cannot be loaded.
func LoadTextCheck(file *mapfile.File, name string) func(text string) error {
	level, err := script.NewLevel(file, script.Options{})
	if err != nil {
		return nil
	}
	rules, err := game.LoadRules(level)
	checker, isChecker := rules.(game.TextChecker)
	if err != nil || !isChecker || !checker.HasTextCheck() {
		return nil
	}
	return func(text string) error { return checker.CheckText(name, text) }
}

// removeInvalidParams removes the params that would prevent the rules of file from starting,
// and returns their names. It removes none if the rules cannot be loaded.
func removeInvalidParams(file *mapfile.File) []string {
	spec, err := LoadRulesSpec(file)
	if err != nil {
		return nil
	}
	info := file.Map.Info()
	info.Params = maps.Clone(info.Params)
	var removedNames []string
	for _, name := range slices.Sorted(maps.Keys(info.Params)) {
		if _, err := spec.Params.ResolveParam(name, info.Params[name]); err != nil {
			removedNames = append(removedNames, name)
			delete(info.Params, name)
		}
	}
	if removedNames != nil {
		file.Map.SetInfo(info)
	}
	return removedNames
}
