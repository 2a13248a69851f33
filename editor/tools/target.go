package tools

import (
	"errors"

	"tilery/editor/clipboard"
	"tilery/editor/document"
	"tilery/tilemap"
)

var errOutsideSelection = errors.New("tools only paint inside the selection; Esc clears it")

// Target is the document as a [Tool] sees it, for one call of Apply. Its methods change only
// selected cells, if there is a selection, and fail on a locked or hidden layer.
type Target struct {
	toolbox   *Toolbox
	doc       *document.Document
	bounds    tilemap.Rect
	isPreview bool
	// mirrorFlip is applied to the current tile while a tool draws a reflection.
	mirrorFlip tilemap.Flip
	// selectedRegion is the last argument of SelectRegion.
	selectedRegion *tilemap.Region
	result         Result
}

// Options returns the tool options.
func (t *Target) Options() Options { return t.toolbox.Options }

// Bounds returns the cells that the tool must compute: the whole map or, in a preview, a visible part.
func (t *Target) Bounds() tilemap.Rect { return t.bounds }

// IsPreview reports whether the change is rolled back once it is drawn.
func (t *Target) IsPreview() bool { return t.isPreview }

// SetMessage sets a text for the user: [Result.Message] or, in a preview, the result of [Toolbox.DescribeActivity].
func (t *Target) SetMessage(text string) {
	t.result.Message = text
	if t.isPreview {
		t.toolbox.previewNote = text
	}
}

// Document returns the document, for a tool that edits it with [document.Document.RunRestricted] or a patch.
func (t *Target) Document() *document.Document { return t.doc }

// IsOutsideSelection reports whether there is a selection and it has no cell of region.
func (t *Target) IsOutsideSelection(region *tilemap.Region) bool {
	return t.doc.Selection() != nil && t.clipToSelection(region).Len() == 0
}

func (t *Target) clipToSelection(region *tilemap.Region) *tilemap.Region {
	if t.doc.Selection() == nil {
		return region
	}
	return region.And(t.doc.PaintableMask())
}

// FillRegion sets the cells of region in layer to the tile id.
func (t *Target) FillRegion(layer *tilemap.Layer, region *tilemap.Region, id tilemap.ID) error {
	if err := t.doc.CheckEditable(layer); err != nil {
		return err
	}
	document.FillRegion(layer, t.clipToSelection(region), id)
	return nil
}

// PaintCells sets each cell of region in layer to the tile that getTile returns for it.
func (t *Target) PaintCells(layer *tilemap.Layer, region *tilemap.Region, getTile func(tilemap.Point) tilemap.ID) error {
	if err := t.doc.CheckEditable(layer); err != nil {
		return err
	}
	const reportInterval = 1 << 16 // in cells
	region = t.clipToSelection(region)
	var err error
	doneCount, totalCount := 0, region.Len()
	document.PaintRegion(layer, region, func(position tilemap.Point) tilemap.ID {
		doneCount++
		if doneCount%reportInterval == 0 {
			err = t.doc.ReportEditProgress(doneCount, totalCount)
		}
		if err != nil {
			return layer.At(position)
		}
		return getTile(position)
	})
	return err
}

// EraseRegion clears the cells of region in the current layer. While a terrain is the paint
// source, it also updates the adjacent tiles of that terrain's set.
func (t *Target) EraseRegion(region *tilemap.Region) error {
	if terrain := t.toolbox.Palette.CurrentTerrain(); terrain != nil {
		return t.paintTerrain(region, terrain, tilemap.NoTerrain)
	}
	return t.FillRegion(t.doc.Layer(), region, tilemap.Empty)
}

// PaintRegion paints region in the current layer with the palette's pattern, terrain, mix or tile.
func (t *Target) PaintRegion(region *tilemap.Region) error {
	layer, palette := t.doc.Layer(), t.toolbox.Palette
	if err := t.doc.CheckEditable(layer); err != nil {
		return err
	}
	if palette.pattern != nil {
		return t.paintPattern(region, palette.pattern)
	}
	if terrain := palette.CurrentTerrain(); terrain != nil {
		return t.paintTerrain(region, terrain, terrain.ID)
	}
	if sampleTile := palette.mix.newSampler(layer.Tileset(), palette.mixSeed); sampleTile != nil {
		return t.PaintCells(layer, region, sampleTile)
	}
	tile := palette.CurrentTile()
	if tile == nil {
		return errors.New("there is no tile to paint with; create one with :tile-new")
	}
	name := tile.Name
	if t.mirrorFlip != 0 {
		name = clipboard.NewTileFlipper(layer.Tileset(), t.mirrorFlip)(name)
	}
	id, err := layer.Tileset().FindID(name)
	if err != nil {
		return err
	}
	return t.FillRegion(layer, region, id)
}

func (t *Target) paintPattern(region *tilemap.Region, pattern *clipboard.Clip) error {
	if err := t.copyMissingTiles(pattern); err != nil {
		return err
	}
	return pattern.PastePattern(t.pasteTarget(), tilemap.Point{}, t.clipToSelection(region))
}

// maxPreviewImportCells is the area of the largest map on which a preview shows tiles that the map
// lacks. Replacing the tileset takes time proportional to that area.
const maxPreviewImportCells = 256 * 256

// copyMissingTiles adds the tiles and sheets of clip that the map lacks. A preview copies no image.
func (t *Target) copyMissingTiles(clip *clipboard.Clip) error {
	m := t.doc.Map()
	plan := clip.PlanImport(m.Tileset())
	if plan.IsEmpty() || t.isPreview && m.Size().X*m.Size().Y > maxPreviewImportCells {
		return nil
	}
	if !t.isPreview {
		copiedImageCount, err := document.ImportTiles(t.doc.File, plan)
		t.result.CopiedImageCount += copiedImageCount
		return err
	}
	tileset, err := plan.BuildTileset(plan.Sheets)
	if err != nil {
		return err
	}
	return m.SetTileset(tileset)
}

func (t *Target) pasteTarget() clipboard.Target {
	return clipboard.Target{Layer: t.doc.Layer(), CheckEditable: t.doc.CheckEditable}
}

// SameTileMask returns the cells of the current layer that have the same tile as the cell at
// position. All variants of an auto tile count as the same tile.
func (t *Target) SameTileMask(position tilemap.Point) tilemap.Mask {
	layer := t.doc.Layer()
	return layer.MatchMask(t.toolbox.Palette.matchSimilarTiles(layer, layer.At(position)))
}

// FindConnectedRegion returns the cells of limit that are connected to start and have the
// same tile in the current layer.
func (t *Target) FindConnectedRegion(start tilemap.Point, limit tilemap.Mask) *tilemap.Region {
	if t.doc.Layer().IsEmpty() && t.doc.Selection() == nil { // the region has no boundary
		return tilemap.SelectRegion(t.bounds, limit)
	}
	connectivity := tilemap.FourConnected
	if t.toolbox.Diagonal {
		connectivity = tilemap.EightConnected
	}
	if t.bounds != t.doc.Map().Bounds() {
		limit = tilemap.SelectRegion(t.bounds, limit).Mask()
	}
	return t.doc.Map().FloodFill(start, limit.And(t.SameTileMask(start)), connectivity)
}

// SelectRegion combines region with the selection, according to [Options.SelectionMode].
func (t *Target) SelectRegion(region *tilemap.Region) {
	t.selectedRegion = region
	if t.isPreview {
		return
	}
	t.doc.SetSelection(t.toolbox.SelectionMode.combineRegions(t.doc.Selection(), region))
	if selection := t.doc.Selection(); selection != nil {
		t.result.SelectedCellCount = selection.Len()
	}
}

// PickTile makes the tile at position the current tile, and its layer the current layer.
func (t *Target) PickTile(position tilemap.Point) error {
	name, err := t.toolbox.Palette.pickTile(position)
	if err != nil {
		return err
	}
	t.result.PickedTileName = name
	t.toolbox.pointer.isButtonDown = false // picking switches to the brush, which must not paint the rest of the drag
	return nil
}
