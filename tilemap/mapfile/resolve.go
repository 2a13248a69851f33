package mapfile

import (
	"fmt"
	"slices"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// ResolveConflicts returns data, the content of a map, a tileset or a manifest, with the value of side
// for each conflict for which isSelected returns true. It passes isSelected the conflict's index in the
// file. Errors refer to the file as displayPath. It reads no other file.
func ResolveConflicts(displayPath string, data []byte, side tilemap.Side, isSelected func(index int) bool) ([]byte, error) {
	doc, err := yamldoc.Parse(displayPath, string(data), isGridPath)
	if err != nil {
		return nil, err
	}
	var d decoder
	conflicts := d.readConflicts(doc.Root)
	if d.Err != nil || conflicts == nil {
		return data, d.Err
	}
	isResolved := map[any]bool{} // by Source
	for index, conflict := range conflicts {
		isResolved[conflict.Source] = isSelected(index)
	}
	root := doc.Root
	isCellResolved := func(conflict tilemap.Conflict) bool {
		return conflict.Kind == tilemap.CellConflict && isResolved[conflict.Source]
	}
	var removedKeys [][]string
	for _, conflict := range conflicts {
		if isResolved[conflict.Source] && conflict.Sides[side].Value == nil && matchesPath(conflict.Key, "tiles.*", "sheets.*") {
			removedKeys = append(removedKeys, conflict.Key)
		}
	}
	if slices.ContainsFunc(conflicts, isCellResolved) || removedKeys != nil && root.Get("size") != nil {
		root, err = resolveCells(doc, conflicts, side, isCellResolved, removedKeys)
		if err != nil {
			return nil, err
		}
	}
	remaining := slices.DeleteFunc(slices.Clone(conflicts), func(conflict tilemap.Conflict) bool { return isResolved[conflict.Source] })
	for _, conflict := range conflicts {
		value := conflict.Source.(*conflictSource).entry.Value.Get(side.String())
		switch {
		case !isResolved[conflict.Source]:
		case conflict.Kind == tilemap.KeyConflict && (value == nil || !isLayerPath(conflict.Key)):
			root = replaceValue(root, value, conflict.Key...)
			if section := conflict.Key[0]; matchesPath(conflict.Key, "tiles.*", "sheets.*") && root.Get("size") != nil && len(root.Get(section).Entries()) == 0 {
				root = replaceValue(root, nil, section)
			}
		case conflict.Kind == tilemap.GridConflict && side == tilemap.Theirs:
			for _, key := range listGridKeys() {
				root = replaceValue(root, value.Get(key), key)
			}
			remaining = slices.DeleteFunc(remaining, func(other tilemap.Conflict) bool { return other.Kind == tilemap.CellConflict })
			remaining = append(remaining, d.readConflicts(value)...)
		}
	}
	if d.Err != nil {
		return nil, d.Err
	}
	return joinOutput(doc.Rewrite(replaceConflicts(root, remaining)))
}

// resolveCells returns the root of the map doc with the cells of side for the selected conflicts.
// It omits the unused legend symbols that need one of the definitions at removedKeys.
func resolveCells(
	doc *yamldoc.Doc, conflicts []tilemap.Conflict, side tilemap.Side, isSelected func(tilemap.Conflict) bool, removedKeys [][]string,
) (*yamldoc.Node, error) {
	versions, err := decodeVersions(doc)
	if err != nil {
		return nil, err
	}
	version := versions[0]
	version.m.SetConflicts(conflicts)
	if _, err := version.m.ResolveCellConflicts(side, isSelected); err != nil {
		return nil, err
	}
	e := version.newEncoder()
	e.isTileDefined = func(tileName string) bool {
		id, _ := version.m.Tileset().FindID(tileName)
		isNeeded := func(keys []string) bool { return usesDefinition(map[string]bool{tileName: true}, keys[0], keys[1]) }
		return !slices.ContainsFunc(removedKeys, isNeeded) || version.m.CountTiles(tilemap.Match{id}) > 0
	}
	return e.buildGridRoot(), nil
}

// ResolveConflict returns a new file with the content of f, and the value of side for the conflict with that
// index in [tilemap.Map.Conflicts]. It writes nothing. Unlike [tilemap.Map.ResolveCellConflicts], it
// accepts every kind of conflict.
func (f *File) ResolveConflict(index int, side tilemap.Side) (*File, error) {
	data, err := f.Encode()
	if err != nil {
		return nil, err
	}
	data, err = ResolveConflicts(f.Pack.DisplayPath(f.Path), data, side, func(other int) bool { return other == index })
	if err != nil {
		return nil, err
	}
	resolved, err := f.Pack.DecodeMap(f.Path, data)
	if err != nil {
		return nil, newResolutionError(side, err)
	}
	return resolved, nil
}

// CheckResolution returns an error if original loads as the map at name and resolved does not. That is its content
// after taking side, which may have removed a tile that the map uses.
func (p *Pack) CheckResolution(name string, original, resolved []byte, side tilemap.Side) error {
	_, resolvedErr := p.DecodeMap(name, resolved)
	if resolvedErr == nil {
		return nil
	}
	if _, err := p.DecodeMap(name, original); err != nil {
		return nil //nolint:nilerr // the resolution is not the cause, or the file is not a map
	}
	return newResolutionError(side, resolvedErr)
}

func newResolutionError(side tilemap.Side, loadErr error) error {
	return fmt.Errorf("cannot take %s, because the map would not load; take the other side, or first repaint the cells that cause this error: %w", side, loadErr)
}
