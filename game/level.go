package game

import (
	"maps"
	"slices"

	"tilery/internal/diag"
	"tilery/tilemap"
)

// Level is everything that a game starts from, except its seed. Several games
// may share a Level, so its functions must be safe for concurrent use.
type Level struct {
	// Path is the first map's path within its pack.
	Path string
	// Load returns a new copy of the map at path. Once it has succeeded for a
	// path, it must always return an equal map for that path.
	Load func(path string) (*tilemap.Map, error)
	// Resolve returns the path of the map that the map at sourcePath refers to
	// as relativePath. It is called only if the rules follow a link to another map.
	Resolve func(sourcePath, relativePath string) (string, error)
	// NewRules returns the rules for one game. They act on that game through turn.
	NewRules func(turn *Turn) (Rules, error)
	// Params override the first map's params. A string value is parsed as the
	// param's type, as on a command line.
	Params map[string]any
	// ParamPos returns where the first map's file sets the param name. It may be nil.
	ParamPos func(name string) tilemap.SourcePos
	// RecordsPresentation makes games of the level record [Game.PresentationEvents].
	// Quiet games and explorers never do.
	RecordsPresentation bool
}

// ParamError is the error for an invalid entry of [Level.Params].
type ParamError struct{ error }

// LoadRules loads the rules of level without starting a game. Only their Spec and
// their [Inspector] and [TextChecker] methods may be called.
func LoadRules(level Level) (Rules, error) {
	g := &Game{quiet: true}
	g.turn.game = g
	return level.NewRules(&g.turn)
}

// LoadSpec returns what the rules of level declare, without starting a game.
func LoadSpec(level Level) (*Spec, error) {
	rules, err := LoadRules(level)
	if err != nil {
		return nil, err
	}
	return rules.Spec(), nil
}

// resolveParams returns the defaults of fields, overridden by mapParams and then by l.Params.
func (l *Level) resolveParams(fields tilemap.Fields, mapParams map[string]any) (map[string]any, error) {
	params := fields.Defaults()
	for _, name := range slices.Sorted(maps.Keys(mapParams)) {
		value, err := fields.ResolveParam(name, mapParams[name])
		if err != nil {
			var pos diag.Pos
			if l.ParamPos != nil {
				pos = l.ParamPos(name)
			}
			return nil, diag.Errorf(pos, "%v", err)
		}
		params[name] = value
	}
	for _, name := range slices.Sorted(maps.Keys(l.Params)) {
		value, err := fields.ResolveParam(name, l.Params[name])
		if err != nil {
			return nil, ParamError{err}
		}
		params[name] = value
	}
	return params, nil
}
