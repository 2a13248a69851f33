package mapfile

import (
	"cmp"
	"slices"

	"tilery/internal/diag"
	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// Revision is one version of a map, a tileset or a manifest, in a form that can be compared with another.
type Revision struct {
	Kind Kind
	Map  *tilemap.Map // nil unless Kind is MapFile; it is decoded as by [Pack.DecodeRevision]
	// Values has the keys of the file as plain data, except for its version, its size and its cells.
	Values map[string]any
}

// ParseRevision parses data as a version of the file at name. Errors refer to it as displayPath.
func (p *Pack) ParseRevision(name, displayPath string, data []byte) (*Revision, error) {
	doc, err := yamldoc.Parse(displayPath, string(data), isGridPath)
	if err != nil {
		return nil, err
	}
	revision := &Revision{Kind: cmp.Or(detectKind(displayPath, doc), detectKind(name, doc))}
	switch revision.Kind {
	case OtherFile:
		return nil, diag.Errorf(diag.Pos{File: displayPath}, "%v", ErrOtherFormat)
	case MapFile:
		file, err := p.readMap(name, doc, (*File).loadTilesetWithPlaceholders)
		if err != nil {
			return nil, err
		}
		revision.Map = file.Map
	}
	revision.Values = extractValues(doc.Root, append(listGridKeys(), "version")...)
	for _, key := range []string{"tiles", "sheets", "terrain_sets", "params", "saved_state"} {
		if revision.Values[key] == nil {
			revision.Values[key] = map[string]any{}
		}
	}
	layers := map[string]any{}
	for _, layer := range doc.Root.Get("layers").Entries() {
		if values := extractValues(layer.Value, "legend", "rows", "cells"); len(values) > 0 {
			layers[layer.Name()] = values
		}
	}
	revision.Values["layers"] = layers
	return revision, nil
}

// extractValues returns the map n as plain data, without omittedKeys.
func extractValues(n *yamldoc.Node, omittedKeys ...string) map[string]any {
	values := map[string]any{}
	for _, entry := range n.Entries() {
		if !slices.Contains(omittedKeys, entry.Name()) {
			values[entry.Name()] = entry.Value.Value()
		}
	}
	return values
}

// OpenEnclosingPack returns the pack of the file at osPath, which need not exist, and the file's path in it.
func OpenEnclosingPack(osPath string) (*Pack, string, error) {
	return new(Finder).openEnclosingPack(osPath)
}
