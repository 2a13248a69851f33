package mapfile

import "tilery/internal/yamldoc"

// CheckFormat returns the number of the first line of the map, tileset or manifest at name that
// is not in the standard form, or 0. It returns an error if the file is invalid.
func (p *Pack) CheckFormat(name string) (line int, err error) {
	original, formatted, err := p.formatFile(name)
	if err != nil {
		return 0, err
	}
	return formatted.FindFirstDifference(original), nil
}

// StageFormat adds to batch the standard form of the file at name, unless the file is already in that form.
// If the pack was opened with [Finder.ConvertEncoding], it also accepts a replay or a script, and only converts it.
func (p *Pack) StageFormat(batch Batch, name string) (isChanged bool, err error) {
	original, formatted, err := p.formatFile(name)
	if err != nil || formatted.FindFirstDifference(original) == 0 {
		return false, err
	}
	return true, p.writeOutput(batch, name, formatted)
}

// formatFile returns the bytes of the file at name, and its standard form.
func (p *Pack) formatFile(name string) (original string, formatted yamldoc.Output, err error) {
	kind := p.KindOf(name)
	original, err = p.readBytes(name)
	if err != nil {
		return "", nil, err
	}
	data, err := p.convertToUTF8(name, original)
	if err != nil {
		return "", nil, err
	}
	formatted, err = p.formatContent(kind, name, data)
	return original, formatted, err
}

func (p *Pack) formatContent(kind Kind, name, data string) (yamldoc.Output, error) {
	switch {
	case kind == PackFile:
		manifest := &Pack{displayPaths: map[string]string{ManifestName: p.DisplayPath(name)}}
		if err := manifest.decodeManifest(data); err != nil {
			return nil, err
		}
		return manifest.doc.Format(manifest.doc.Root)
	case kind == TilesetFile:
		tileset, err := p.decodeTileset(name, p.DisplayPath(name), data)
		if err != nil {
			return nil, err
		}
		return tileset.doc.Format(tileset.doc.Root)
	case kind != MapFile && p.convertEncoding != nil && IsSource(name):
		return yamldoc.Output{data}, nil
	}
	file, err := p.decodeMap(name, data)
	if err != nil {
		return nil, err
	}
	return file.newEncoder(true).encodeMap()
}
