package mapfile

import (
	"slices"
	"sync/atomic"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// File is a map, with its location and the text that it was parsed from.
type File struct {
	Map         *tilemap.Map
	Pack        *Pack
	Path        string                 // within Pack
	Warnings    []*tilemap.SourceError // valid input that is probably a mistake
	UnknownKeys []*tilemap.SourceError // unknown keys in this file, its tileset and pack.yaml

	source      *mapSource
	imageCopies map[string]string // the images that a save creates if they are missing, by path in Pack
}

// mapSource is a map file as it was parsed. A save does not update it, so
// undoing every edit and saving again restores the original bytes.
type mapSource struct {
	doc          *yamldoc.Doc
	definitions  tilemap.Definitions
	info         tilemap.Info
	size         tilemap.Point
	layers       []*layerSource
	conflicts    []tilemap.Conflict
	savedFormats atomic.Pointer[map[string]layerFormat] // of the last save, by layer name
}

func newEmptySource(displayPath string) *mapSource {
	return &mapSource{doc: yamldoc.NewEmptyDoc(displayPath, isGridPath)}
}

// findLayer returns the source that layer was parsed from. Failing that, it returns
// a source with the same name that no other layer uses, or nil.
func (s *mapSource) findLayer(layer *tilemap.Layer) *layerSource {
	var sameName *layerSource
	for _, source := range s.layers {
		if source == layer.Source {
			return source
		}
		usesSource := func(other *tilemap.Layer) bool { return source == other.Source }
		if source.entry.Name() == layer.Name() && !slices.ContainsFunc(layer.Map().Layers(), usesSource) {
			sameName = source
		}
	}
	return sameName
}

// NewFile returns a file for m at osPath, in the pack that contains that path. It writes nothing.
func NewFile(osPath string, m *tilemap.Map) (*File, error) {
	pack, name, err := new(Finder).openEnclosingPack(osPath)
	if err != nil {
		return nil, err
	}
	return pack.NewFile(name, m), nil
}

// NewFile returns a file for m at name. It writes nothing.
func (p *Pack) NewFile(name string, m *tilemap.Map) *File {
	return &File{Map: m, Pack: p, Path: name, source: newEmptySource(p.DisplayPath(name))}
}

// WithMap returns a copy of f for m, which is typically a clone of f.Map.
// The copy may be used concurrently with f.
func (f *File) WithMap(m *tilemap.Map) *File {
	copied := *f
	copied.Map = m
	return &copied
}

// OSPath returns the file's path on disk, or "" if it is in a zip or a built-in pack.
func (f *File) OSPath() string { return f.Pack.OSPath(f.Path) }

// Rules returns the map's ruleset, as [Pack.RulesFor] does.
func (f *File) Rules() string { return f.Pack.RulesFor(f.Path, f.Map.Info()) }
