package game

import (
	"errors"
	"strings"

	"tilery/internal/diag"
	"tilery/tilemap"
)

// SplitLink splits a link of the form "path.yaml#name" into its parts. Any other
// link is the name of a cell in the same map, and gives an empty relativePath.
func SplitLink(link string) (relativePath, cellName string) {
	relativePath, cellName, hasSeparator := strings.Cut(link, "#")
	lowerPath := strings.ToLower(relativePath)
	isMapPath := strings.HasSuffix(lowerPath, ".yaml") || strings.HasSuffix(lowerPath, ".yml")
	if !hasSeparator || relativePath != "" && !isMapPath {
		return "", link
	}
	return relativePath, cellName
}

// FindNamedCell returns the first cell of m that has this name. If there is none,
// the error suggests the closest name.
func FindNamedCell(m *tilemap.Map, name string) (*tilemap.Layer, tilemap.Point, error) {
	for layer, at := range m.CellsNamed(name) {
		return layer, at, nil
	}
	var knownNames []string
	for _, layer := range m.Layers() {
		for _, data := range layer.AllData() {
			if data.Name != "" {
				knownNames = append(knownNames, data.Name)
			}
		}
	}
	message := diag.FormatUnknownName("cell name", name, knownNames)
	if strings.Contains(name, "#") || strings.HasSuffix(name, ".yaml") {
		message += " (a link to another map is written path.yaml#name)"
	}
	return nil, tilemap.Point{}, errors.New(message)
}

// resolveLink returns the cell that link names from the active map, and the layer that has the name.
func (t *Turn) resolveLink(link string) (cellRef, *tilemap.Layer, error) {
	relativePath, cellName := SplitLink(link)
	target, err := t.loadRelativeMap(relativePath)
	if err != nil {
		return cellRef{}, nil, err
	}
	layer, at, err := FindNamedCell(target.m, cellName)
	if err != nil && relativePath != "" {
		err = target.wrapError(err)
	}
	return cellRef{target, at}, layer, err
}

// RunAtLink calls callback with the cell that link names. During the call, that cell's
// map is the active one. The player's current map does not change.
func (t *Turn) RunAtLink(link string, callback func(*tilemap.Layer, tilemap.Point)) error {
	target, layer, err := t.resolveLink(link)
	if err != nil {
		return err
	}
	previous := t.activeOverride
	defer func() { t.activeOverride = previous }()
	t.activeOverride = target.loaded
	callback(layer, target.at)
	return nil
}
