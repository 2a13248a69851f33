package document

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tilery/editor/clipboard"
	"tilery/internal/diag"
	"tilery/tilemap"
)

// Layers returns the map's layers from bottom to top, followed by its passability layer.
func (d *Document) Layers() []*tilemap.Layer { return clipboard.ListLayers(d.Map()) }

// Layer returns the current layer, on which tools paint. It is the floor if that layer was removed.
func (d *Document) Layer() *tilemap.Layer {
	return cmp.Or(d.Map().LayerOrOverrides(d.layerName), d.Map().Layer(tilemap.Floor))
}

// SetLayer makes the layer called name the current layer.
func (d *Document) SetLayer(name string) { d.layerName = name }

// FindLayer returns the layer for query: a number from 1, a name, or "" for the current layer.
// A number has priority, so that the keys 1 to 9 work whatever the layers are called.
func (d *Document) FindLayer(query string) (*tilemap.Layer, error) {
	if query == "" {
		return d.Layer(), nil
	}
	layers := d.Layers()
	number, err := strconv.Atoi(query)
	isNumber := err == nil
	if isNumber && number >= 1 && number <= len(layers) {
		return layers[number-1], nil
	}
	if layer := cmp.Or(d.Map().LayerOrOverrides(query), d.Map().LayerOrOverrides(strings.ToLower(query))); layer != nil {
		return layer, nil
	}
	if isNumber {
		return nil, fmt.Errorf("this map has %d layers; :layer-add adds another", len(layers))
	}
	_, err = diag.FindByName("layer", query, layers, (*tilemap.Layer).Name)
	return nil, err
}

// IsHidden reports whether layer is excluded from the view.
func (d *Document) IsHidden(layer *tilemap.Layer) bool { return d.hiddenLayers[layer.Name()] }

// SetHidden hides or shows layer.
func (d *Document) SetHidden(layer *tilemap.Layer, isHidden bool) {
	d.hiddenLayers[layer.Name()] = isHidden
}

// IsLocked reports whether layer is protected from edits.
func (d *Document) IsLocked(layer *tilemap.Layer) bool { return d.lockedLayers[layer.Name()] }

// SetLocked locks or unlocks layer.
func (d *Document) SetLocked(layer *tilemap.Layer, isLocked bool) {
	d.lockedLayers[layer.Name()] = isLocked
}

// CheckEditable returns an error if layer is locked or hidden.
func (d *Document) CheckEditable(layer *tilemap.Layer) error {
	switch {
	case d.IsLocked(layer):
		return fmt.Errorf("the %s layer is locked; unlock it with :unlock", layer.Name())
	case d.IsHidden(layer):
		return fmt.Errorf("the %s layer is hidden; show it with :show", layer.Name())
	}
	return nil
}

// TargetLayerAt returns the layer that an action on the cell at position applies to: the
// current layer if it has a tile there, otherwise the topmost visible layer that has one,
// or nil. A floor tile without data has no such priority, since the floor is under everything.
func (d *Document) TargetLayerAt(position tilemap.Point) *tilemap.Layer {
	var topmost *tilemap.Layer
	for _, layer := range d.Map().Layers() {
		if layer.At(position) == tilemap.Empty || d.IsHidden(layer) {
			continue
		}
		isPlainFloor := layer.Name() == tilemap.Floor && layer.Data(position) == nil
		if layer == d.Layer() && !isPlainFloor {
			return layer
		}
		topmost = layer
	}
	return topmost
}

// AddLayer adds a layer called name directly above the current layer of doc, as one undo step.
func AddLayer(doc *Document, name string) (*tilemap.Layer, error) {
	layerBelow := doc.Layer()
	if layers := doc.Map().Layers(); layerBelow == doc.Map().Overrides() {
		layerBelow = layers[len(layers)-1]
	}
	var added *tilemap.Layer
	err := doc.EditMap("add layer", func() (err error) {
		added, err = doc.Map().AddLayer(name, layerBelow)
		return err
	})
	return added, err
}

// RenameCurrentLayer renames the current layer of doc as one undo step. The layer keeps its flags.
func RenameCurrentLayer(doc *Document, name string) error {
	layer := doc.Layer()
	isHidden, isLocked := doc.IsHidden(layer), doc.IsLocked(layer)
	if err := doc.EditMap("rename layer", func() error { return doc.Map().RenameLayer(layer, name) }); err != nil {
		return err
	}
	doc.SetLayer(name)
	doc.SetHidden(layer, isHidden)
	doc.SetLocked(layer, isLocked)
	return nil
}

// RemoveLayer removes layer from doc as one undo step. It fails if layer is locked.
func RemoveLayer(doc *Document, layer *tilemap.Layer) error {
	if doc.IsLocked(layer) {
		return doc.CheckEditable(layer)
	}
	return doc.EditMap("remove layer", func() error { return doc.Map().RemoveLayer(layer) })
}

// UpdateLayerStyle applies update to the style of the current layer of doc, as one undo step called label.
func UpdateLayerStyle(doc *Document, label string, update func(*tilemap.LayerStyle)) error {
	layer := doc.Layer()
	switch {
	case layer == doc.Map().Overrides():
		return errors.New("the passability layer has no art; choose another layer")
	case doc.IsLocked(layer):
		return doc.CheckEditable(layer)
	}
	style := layer.Style()
	update(&style)
	return doc.EditMap(label, func() error {
		layer.SetStyle(style)
		return nil
	})
}
