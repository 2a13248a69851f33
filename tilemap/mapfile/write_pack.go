package mapfile

import (
	"slices"

	"tilery/internal/yamldoc"
)

// Save writes the settings and the level list to pack.yaml. It keeps the rest of the file, and
// changes that another program has made to it. The directory of a standalone map becomes a pack.
func (p *Pack) Save() error { return p.saveManifest(nil) }

// StageSave adds to batch what [Pack.Save] would write, and leaves p unchanged.
// It returns the pack as it is once batch is committed.
func (p *Pack) StageSave(batch Batch) (*Pack, error) {
	saved := newDirectoryPack(p.Dir, p.displayRoot)
	saved.displayPaths = p.displayPaths
	saved.copyManifestFrom(p)
	if err := saved.saveManifest(batch); err != nil {
		return nil, err
	}
	return saved, nil
}

func (p *Pack) saveManifest(batch Batch) error {
	if err := p.mergeExternalChanges(); err != nil {
		return err
	}
	data, err := p.Encode()
	if err != nil {
		return err
	}
	if err := p.StageFile(batch, ManifestName, data); err != nil {
		return err
	}
	p.Standalone = false
	return p.decodeManifest(string(data))
}

// Encode returns the content of pack.yaml for the current settings and levels.
func (p *Pack) Encode() ([]byte, error) {
	for _, level := range p.Levels {
		if err := checkPathInPack(joinRelativePath(ManifestName, level)); err != nil {
			return nil, newFileError(p.DisplayPath(ManifestName), err)
		}
	}
	if p.doc == nil {
		return joinOutput(yamldoc.NewEmptyDoc(p.DisplayPath(ManifestName), nil).Format(p.buildManifestNode()))
	}
	return joinOutput(p.doc.Rewrite(yamldoc.Merge(p.doc.Root, p.loadedSettings, p.buildManifestNode())))
}

func (p *Pack) buildManifestNode() *yamldoc.Node {
	return yamldoc.NewMap(
		newEntry("version", Version),
		newOptionalEntry("name", p.Name),
		newOptionalEntry("author", p.Author),
		newOptionalEntry("credits", p.Credits),
		newOptionalEntry("rules", p.Rules),
		newOptionalEntry("tileset", p.Tileset),
		yamldoc.NewEntry("levels", yamldoc.NewNode(p.Levels).SetBlockStyle()),
	)
}

// mergeExternalChanges applies to p the changes in pack.yaml since it was loaded.
// If both have changed a setting, p's value stays.
func (p *Pack) mergeExternalChanges() error {
	if !fileExists(p.OSPath(ManifestName)) {
		return nil
	}
	onDisk := newDirectoryPack(p.Dir, p.displayRoot)
	if err := onDisk.loadManifest(); err != nil {
		return err
	}
	var r yamldoc.Reader
	settings := map[string]*string{"name": &p.Name, "author": &p.Author, "credits": &p.Credits, "rules": &p.Rules, "tileset": &p.Tileset}
	for key, setting := range settings {
		if *setting == r.ReadString(p.loadedSettings.Entry(key)) {
			*setting = r.ReadString(onDisk.loadedSettings.Entry(key))
		}
	}
	loadedLevels := r.ReadStrings(p.loadedSettings.Entry("levels"))
	if slices.Equal(p.Levels, loadedLevels) {
		p.Levels = onDisk.Levels
	} else if !slices.Equal(onDisk.Levels, loadedLevels) {
		isKnown := func(level string) bool {
			return slices.Contains(loadedLevels, level) || slices.Contains(p.Levels, level)
		}
		p.Levels = slices.Concat(p.Levels, slices.DeleteFunc(onDisk.Levels, isKnown))
	}
	p.doc, p.loadedSettings = onDisk.doc, onDisk.loadedSettings
	return nil
}
