package mapfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// ErrOtherFormat is the error for a file that is not a map, a tileset or a manifest.
var ErrOtherFormat = errors.New("this is not a map, a tileset or a pack.yaml")

// MergeResult is a merged file.
type MergeResult struct {
	Data      []byte
	Conflicts []tilemap.Conflict // the unresolved ones, which Data lists too
}

// The indexes of the three versions in a merge.
const (
	baseIndex = iota
	ourIndex
	theirIndex
)

// MergeFiles returns ours with the changes from base to theirs. These are three contents of the map,
// the tileset or the manifest at displayPath; base is empty if both sides added the file. It reads no
// other file. It returns [ErrOtherFormat] if no version has one of these formats.
func MergeFiles(displayPath string, base, ours, theirs []byte) (*MergeResult, error) {
	contents, labels := [][]byte{base, ours, theirs}, []string{"base", "ours", "theirs"}
	docs, errs := make([]*yamldoc.Doc, len(contents)), make([]error, len(contents))
	runInParallel(len(contents), func(i int) {
		docs[i], errs[i] = yamldoc.Parse(fmt.Sprintf("%s (%s)", displayPath, labels[i]), string(contents[i]), isGridPath)
	})
	kind := cmp.Or(detectKind(displayPath, docs[ourIndex]), detectKind(displayPath, docs[theirIndex]), detectKind(displayPath, docs[baseIndex]))
	if kind == OtherFile {
		return nil, ErrOtherFormat
	}
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	mergeDocs := mergeDefinitionFiles
	if kind == MapFile {
		mergeDocs = mergeMaps
	}
	doc, root, err := mergeDocs(kind, docs)
	if err != nil {
		return nil, err
	}
	var d decoder
	result := &MergeResult{Conflicts: d.readConflicts(root)}
	if bytes.Equal(base, ours) {
		result.Data = theirs
		return result, nil
	}
	doc.MergeOuterComments(docs[baseIndex], docs[theirIndex])
	result.Data, err = joinOutput(doc.Rewrite(root))
	return result, cmp.Or(err, d.Err)
}

// detectKind returns the kind of doc, which may be nil, by its content and by fileName if that ends
// in .yaml. It is stricter than [Pack.KindOf], since a repository has other programs' files too.
func detectKind(fileName string, doc *yamldoc.Doc) Kind {
	if doc == nil || !doc.Root.Is(yamldoc.Map) || strings.HasSuffix(strings.ToLower(fileName), ReplaySuffix) {
		return OtherFile
	}
	root := doc.Root
	hasOnlyKeys := func(keys ...string) bool {
		return !slices.ContainsFunc(root.Entries(), func(entry yamldoc.Entry) bool { return !slices.Contains(keys, entry.Name()) })
	}
	hasEntryWith := func(parentKey string, keys ...string) bool {
		return slices.ContainsFunc(root.Get(parentKey).Entries(), func(entry yamldoc.Entry) bool {
			return entry.Key != nil && slices.ContainsFunc(keys, func(key string) bool { return entry.Value.Get(key) != nil })
		})
	}
	isManifestName := path.Base(filepath.ToSlash(fileName)) == ManifestName
	switch {
	case len(root.Get("size").Entries()) == 2 && (hasEntryWith("layers", "rows", "cells") || hasOnlyKeys(listMapKeys()...)):
		return MapFile
	case isManifestName && hasOnlyKeys(listManifestKeys()...), (isManifestName || !IsYAML(fileName)) && root.Get("levels").Is(yamldoc.List):
		return PackFile
	case hasEntryWith("tiles", "glyph", "sprite") || hasEntryWith("sheets", "tile_size"):
		return TilesetFile
	case hasOnlyKeys(listTilesetKeys()...) && (root.Get("tiles").Is(yamldoc.Map) || root.Get("extends").Is(yamldoc.String)):
		return TilesetFile
	}
	return OtherFile
}

// mergeDefinitionFiles merges docs, which are tilesets or manifests. It returns our document and its new root.
func mergeDefinitionFiles(kind Kind, docs []*yamldoc.Doc) (*yamldoc.Doc, *yamldoc.Node, error) {
	for i, doc := range docs {
		var err error
		switch {
		case i == baseIndex && doc.Root == nil:
		case kind == PackFile:
			err = new(Pack).readManifest(doc)
		default:
			_, err = new(Pack).readTilesetFile("", "", doc)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	merger := newFileMerger()
	return docs[ourIndex], merger.appendConflicts(merger.mergeRoots(docs)), nil
}

// fileMerger is the state of the merge of one file.
type fileMerger struct {
	yamldoc.Merger
	gridConflicts []yamldoc.Entry // the items for the conflicts that are not in Merger.Conflicts
}

func newFileMerger() *fileMerger {
	merger := new(fileMerger)
	merger.Override = merger.mergeKnownKey
	return merger
}

func (m *fileMerger) mergeRoots(docs []*yamldoc.Doc) *yamldoc.Node {
	base, ours, theirs := docs[baseIndex].Root, docs[ourIndex].Root, docs[theirIndex].Root
	var d decoder
	// The base holds one of the two values of a conflict, so taking that value would not count as a change.
	for _, conflict := range listResolvedConflicts(d.readConflicts(base), d.readConflicts(ours), d.readConflicts(theirs)) {
		if conflict.Kind == tilemap.KeyConflict && !slices.Contains(listGridKeys(), conflict.Key[0]) {
			base = replaceValue(base, nil, conflict.Key...)
		}
	}
	return m.MergeMaps(nil, base, ours, theirs)
}

// listResolvedConflicts returns the conflicts of base for whose cell or key neither ours nor theirs has one.
func listResolvedConflicts(base, ours, theirs []tilemap.Conflict) []tilemap.Conflict {
	formatLocation := func(conflict tilemap.Conflict) string { return yamldoc.FormatLine(buildLocationNode(conflict)) }
	isUnresolved := map[string]bool{}
	for _, conflict := range slices.Concat(ours, theirs) {
		isUnresolved[formatLocation(conflict)] = true
	}
	return slices.DeleteFunc(slices.Clone(base), func(conflict tilemap.Conflict) bool { return isUnresolved[formatLocation(conflict)] })
}

// appendConflicts returns root with the conflicts of the merge after those that it lists.
func (m *fileMerger) appendConflicts(root *yamldoc.Node) *yamldoc.Node {
	items := slices.Clone(root.Get(conflictsKey).Entries())
	for _, conflict := range m.Conflicts {
		items = append(items, buildConflictItem(tilemap.Conflict{Kind: tilemap.KeyConflict, Key: conflict.Path}, conflict.Ours, conflict.Theirs))
	}
	items = append(items, m.gridConflicts...)
	return replaceValue(root, replaceOrOmit(root.Get(conflictsKey), yamldoc.NewList(items...).SetBlockStyle()), conflictsKey)
}

// matchesPath reports whether keys matches one of patterns, whose keys are separated by dots. A * matches any key.
func matchesPath(keys []string, patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return slices.EqualFunc(keys, strings.Split(pattern, "."), func(key, patternKey string) bool { return patternKey == "*" || patternKey == key })
	})
}

// mergeKnownKey is the [yamldoc.Merger.Override] for the keys outside a map's layers.
func (m *fileMerger) mergeKnownKey(keys []string, base, ours, theirs yamldoc.Entry) (yamldoc.Entry, bool) {
	if changed, ok := yamldoc.PickChangedEntry(base, ours, theirs); ok {
		return changed, true
	}
	switch {
	case matchesPath(keys, "tiles", "sheets", "terrain_sets", "params", "saved_state", "tiles.*.props", "tiles.*.over"):
		return mergeOptionalMaps(&m.Merger, keys, base, ours, theirs), true
	case matchesPath(keys, "levels", conflictsKey, "tiles.*.tags", "tiles.*.auto.joins", "tiles.*.props.*.choices") && areAbsentOr(yamldoc.List, base, ours, theirs):
		merged := yamldoc.MergeComments(base, ours, theirs)
		merged.Value = m.MergeSets(keys, base.Value, ours.Value, theirs.Value)
		return merged, true
	case matchesPath(keys, "tiles.*", "sheets.*", "terrain_sets.*"):
		return m.mergeDefinitions(keys, base, ours, theirs), true
	}
	return yamldoc.Entry{}, false
}

// areAbsentOr reports whether each of entries is absent, null or of the given kind.
func areAbsentOr(kind yamldoc.Kind, entries ...yamldoc.Entry) bool {
	return !slices.ContainsFunc(entries, func(entry yamldoc.Entry) bool {
		return entry.Value != nil && !entry.Value.Is(yamldoc.Null) && !entry.Value.Is(kind)
	})
}

// mergeOptionalMaps merges an entry whose absence means the same as an empty map.
func mergeOptionalMaps(merger *yamldoc.Merger, keys []string, base, ours, theirs yamldoc.Entry) yamldoc.Entry {
	if !areAbsentOr(yamldoc.Map, base, ours, theirs) {
		return merger.MergeEntries(keys, base, ours, theirs)
	}
	merged := yamldoc.MergeComments(base, ours, theirs)
	merged.Value = merger.MergeMaps(keys, base.Value, ours.Value, theirs.Value)
	return merged
}

// mergeDefinitions merges a tile, a sheet or a terrain set. If the changes are valid alone but not
// together, such as a new minimum above a new maximum, the whole definition is one conflict.
func (m *fileMerger) mergeDefinitions(keys []string, base, ours, theirs yamldoc.Entry) yamldoc.Entry {
	isValid := func(entry yamldoc.Entry) bool {
		var d decoder
		definitions := d.readDefinitions(yamldoc.NewMap(yamldoc.NewEntry(keys[0], yamldoc.NewMap(entry))), new(Pack), "")
		hasInvalidSprite := slices.ContainsFunc(definitions.Tiles, func(tile tilemap.Tile) bool { return tile.Sprite != nil && tile.Sprite.Err != nil })
		hasInvalidSheet := slices.ContainsFunc(definitions.Sheets, func(sheet *tilemap.Sheet) bool { return sheet.Err != nil })
		return d.Err == nil && definitions.Errors == nil && !hasInvalidSprite && !hasInvalidSheet
	}
	previousConflictCount := len(m.Conflicts)
	merged := m.MergeEntries(keys, base, ours, theirs)
	if ours.Value == nil && len(m.Conflicts) > previousConflictCount {
		return theirs // their maps may need it to load
	}
	if isValid(merged) || !isValid(ours) {
		return merged
	}
	m.Conflicts = m.Conflicts[:previousConflictCount]
	m.AddConflict(keys, ours.Value, theirs.Value)
	return ours
}
