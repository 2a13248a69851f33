package tools

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tilery/editor/clipboard"
	"tilery/tilemap"
)

// maxSystemClipboardCells limits the text of a copy, because terminals reject much larger text.
const maxSystemClipboardCells = 1 << 20

// Clipboard holds the last copy, with its layers and cell data.
type Clipboard struct {
	toolbox *Toolbox
	clip    *clipboard.Clip // nil before the first copy
	text    string
}

// Clip returns the last copy, or nil.
func (c *Clipboard) Clip() *clipboard.Clip { return c.clip }

// Text returns the last copy as text for the system clipboard, or "" if it is too large.
func (c *Clipboard) Text() string { return c.text }

// CopyCells stores the selection or, if there is none, the cell at the cursor.
func (c *Clipboard) CopyCells() error {
	clip, err := CopySelection(c.toolbox)
	if err != nil {
		return err
	}
	c.clip, c.text = clip, ""
	if size := clip.Size(); size.X*size.Y <= maxSystemClipboardCells {
		c.text = clip.FormatText()
	}
	return nil
}

// BeginPaste starts a paste of the last copy.
func (c *Clipboard) BeginPaste() error {
	if c.clip == nil {
		return errors.New("nothing has been copied; use the terminal's paste key to paste text")
	}
	beginPaste(c.toolbox, "Paste", c.clip, tilemap.Point{})
	return nil
}

// BeginTextPaste starts a paste of text from the system clipboard, one tile for each character.
// If text is that of the last copy, it pastes that copy with its layers and cell data.
func (c *Clipboard) BeginTextPaste(text string) error {
	if c.text != "" && strings.TrimSpace(text) == strings.TrimSpace(c.text) {
		return c.BeginPaste()
	}
	clip, err := clipboard.ParseText(text, c.toolbox.doc.Map().Tileset())
	if err != nil {
		return err
	}
	beginPaste(c.toolbox, "Paste", clip, tilemap.Point{})
	return nil
}

// CopySelection returns a clip of the selection or, if there is none, of the cell at the cursor.
func CopySelection(toolbox *Toolbox) (*clipboard.Clip, error) {
	toolbox.CommitMarquee()
	return copyRegion(toolbox, toolbox.doc.SelectionOrCursor())
}

func copyRegion(toolbox *Toolbox, region *tilemap.Region) (*clipboard.Clip, error) {
	layers := listTargetLayers(toolbox)
	if len(layers) == 0 {
		return nil, errors.New("every layer is locked or hidden")
	}
	clip := clipboard.CopyRegion(layers, region)
	switch {
	case !clip.IsEmpty():
		clip.IsSingleLayer = clip.IsSingleLayer && !toolbox.AllLayers
		return clip, nil
	case toolbox.AllLayers:
		return nil, errors.New("there are no tiles here")
	}
	return nil, fmt.Errorf("there are no tiles here on the %s layer; :all-layers includes the other layers", layers[0].Name())
}

// EraseSelection clears the selection or, if there is none, the cell at the cursor, as one undo step called label.
func EraseSelection(toolbox *Toolbox, label string) error {
	toolbox.CommitMarquee()
	return toolbox.editMap(label, func(target *Target) error {
		return eraseLayers(target, listTargetLayers(toolbox), toolbox.doc.SelectionOrCursor())
	})
}

// UsePattern makes a pattern the paint source and switches to the fill tool. The pattern is
// the first of these that exists: the floating clip, the selection, the last copy.
func UsePattern(toolbox *Toolbox) error {
	toolbox.CommitMarquee()
	pattern := toolbox.Clipboard.clip
	if floating, ok := toolbox.pending.(floatingOperation); ok {
		pattern = floating.getClip()
	} else if toolbox.doc.Selection() != nil {
		var err error
		pattern, err = CopySelection(toolbox)
		if err != nil {
			return err
		}
	}
	if pattern == nil {
		return errors.New("select or copy the cells of the pattern first")
	}
	toolbox.doc.SetSelection(nil)
	toolbox.SetTool(Fill{})
	toolbox.Palette.pattern, toolbox.Palette.terrain = pattern, terrainName{}
	return nil
}

// listTargetLayers returns the layers that cut, copy, move and transforms apply to.
func listTargetLayers(toolbox *Toolbox) []*tilemap.Layer {
	doc := toolbox.doc
	if !toolbox.AllLayers {
		return []*tilemap.Layer{doc.Layer()}
	}
	return slices.DeleteFunc(doc.Layers(), func(layer *tilemap.Layer) bool { return doc.CheckEditable(layer) != nil })
}
