package mapfile

import (
	"io/fs"
	"path"
	"slices"
	"sync"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// ManifestName is the name of the file that makes a directory a pack.
const ManifestName = "pack.yaml"

// Pack is a directory, a zip or a built-in pack. A standalone map also has one,
// for its directory. It is safe for concurrent reads.
type Pack struct {
	FS          fs.FS
	Dir         string // the absolute path on disk, or "" for a read-only pack
	Standalone  bool   // there is no pack.yaml
	BuiltinName string // for a built-in pack, the name that Locate accepts

	Name, Rules, Tileset string
	Author, Credits      string
	Levels               []string               // the paths of the maps that a game can start on
	UnknownKeys          []*tilemap.SourceError // unknown keys in pack.yaml, and ignored values

	// These are read from pack.yaml. Saving the pack keeps the file's values.
	TitleScreen *TitleScreen // nil if there is none
	Ending      *Ending      // nil if there is none
	IsStory     bool         // the player shows no seed, move count or record

	displayRoot     string            // the path that messages show for the pack
	displayPaths    map[string]string // overrides displayRoot for a file that the user named
	convertEncoding func([]byte) ([]byte, error)
	doc             *yamldoc.Doc
	loadedSettings  *yamldoc.Node // the result of buildManifestNode when doc was parsed
	tilesetMutex    sync.Mutex
	tilesets        map[string]*tilesetFile // by reference; guarded by tilesetMutex
	images          imageCache
	imageOwner      *Pack    // if set, a pack of the same directory whose images replace p.images
	nestedPacks     sync.Map // *Pack, or nil, by directory
}

// OpenPack loads the pack.yaml at the root of fsys. Messages show the pack's files below displayRoot.
func OpenPack(fsys fs.FS, displayRoot string) (*Pack, error) {
	pack := &Pack{FS: fsys, displayRoot: displayRoot}
	if err := pack.loadManifest(); err != nil {
		return nil, err
	}
	return pack, nil
}

func newDirectoryPack(directory, displayRoot string) *Pack {
	return &Pack{FS: directoryFS(directory), Dir: directory, displayRoot: displayRoot}
}

func (p *Pack) loadManifest() error {
	data, err := p.readContent(ManifestName)
	if err != nil {
		return err
	}
	return p.decodeManifest(data)
}

func (p *Pack) decodeManifest(data string) error {
	doc, err := yamldoc.Parse(p.DisplayPath(ManifestName), data, nil)
	if err != nil {
		return err
	}
	return p.readManifest(doc)
}

func (p *Pack) readManifest(doc *yamldoc.Doc) error {
	var d decoder
	r := &d.Reader
	root := r.ReadDocument(doc, "a pack", Version, listManifestKeys()...)
	p.Name = r.ReadString(root.Entry("name"))
	p.Rules = r.ReadString(root.Entry("rules"))
	p.Tileset = r.ReadString(root.Entry("tileset"))
	p.Author = r.ReadString(root.Entry("author"))
	p.Credits = r.ReadString(root.Entry("credits"))
	p.Levels = nil
	for _, item := range r.ReadList(root.Entry("levels")) {
		level := joinRelativePath(ManifestName, r.ReadString(item))
		r.ReportError(item.Pos(), checkPathInPack(level))
		p.Levels = append(p.Levels, level)
	}
	p.TitleScreen = readOptionalValue(r, root.Entry("title_screen"), readTitleScreen)
	p.Ending = readOptionalValue(r, root.Entry("ending"), readEnding)
	p.IsStory = readOptionalValue(r, root.Entry("story"), (*yamldoc.Reader).ReadBool)
	d.readConflicts(root)
	p.doc, p.UnknownKeys, p.loadedSettings = doc, r.UnknownKeys, p.buildManifestNode()
	return r.Err
}

func (p *Pack) copyManifestFrom(other *Pack) {
	p.Name, p.Rules, p.Tileset, p.Author, p.Credits = other.Name, other.Rules, other.Tileset, other.Author, other.Credits
	p.Levels, p.UnknownKeys = slices.Clip(other.Levels), other.UnknownKeys
	p.TitleScreen, p.Ending, p.IsStory = other.TitleScreen, other.Ending, other.IsStory
	p.doc, p.loadedSettings = other.doc, other.loadedSettings
}

// findNearestPack returns the pack whose defaults apply to the map at name, and the path of its
// manifest. That is p, unless a subdirectory that contains the map has a valid pack.yaml.
func (p *Pack) findNearestPack(name string) (nearest *Pack, manifestPath string) {
	for directory := path.Dir(name); fs.ValidPath(directory) && directory != "."; directory = path.Dir(directory) {
		cached, isCached := p.nestedPacks.Load(directory)
		if !isCached {
			cached, _ = p.nestedPacks.LoadOrStore(directory, p.loadNestedPack(directory))
		}
		if nested := cached.(*Pack); nested != nil {
			return nested, path.Join(directory, ManifestName)
		}
	}
	return p, ManifestName
}

// loadNestedPack returns the settings of the pack.yaml in directory, or nil if it is missing or invalid.
func (p *Pack) loadNestedPack(directory string) *Pack {
	data, err := p.readContent(path.Join(directory, ManifestName))
	if err != nil {
		return nil
	}
	nested := &Pack{displayRoot: p.DisplayPath(directory)}
	if err := nested.decodeManifest(data); err != nil {
		return nil
	}
	return nested
}
