package luatool

import (
	"errors"
	"fmt"
	"time"

	"tilery/editor/document"
	"tilery/editor/tools"
	"tilery/internal/diag"
	"tilery/script"
	"tilery/tilemap"
)

// previewTimeout stops the work that the step budget of a preview misses, such as the solver's.
const previewTimeout = 60 * time.Millisecond

// maxSlowPreviewCount is the number of slow previews after which only a smaller gesture is previewed,
// so that an infinite loop does not delay every frame. A single one may be due to a busy machine.
const maxSlowPreviewCount = 2

// previewState is what the result of a preview depends on, apart from the gesture, the window and the params.
type previewState struct {
	tileset             *tilemap.Tileset // identifies the map too, since each has its own
	version             int
	selection           *tilemap.Region
	layerName, tileName string
}

// previewCache holds the last preview, so that a frame in which nothing has changed runs no Lua.
type previewCache struct {
	state   previewState
	gesture tools.Gesture
	window  tilemap.Rect
	patch   *document.Patch // nil after an error
	err     error

	// slowCount is the number of previews of state that have exceeded their limits. slowErr and
	// slowArea are the error and the gesture's size, in cells, of the last one.
	slowCount int
	slowErr   error
	slowArea  int
}

// applyPreview applies the preview of gesture to target, or sets its message to the reason why there is none.
func (t *Tool) applyPreview(target *tools.Target, gesture tools.Gesture) error {
	patch, err := t.getPreviewPatch(target.Document(), gesture)
	if err == nil {
		err = target.Document().ApplyPatch(patch, target.Bounds())
	}
	if err != nil && !errors.Is(err, document.ErrPatchResizes) {
		target.SetMessage(diag.SanitizeLine(err.Error()))
	}
	return err
}

func (t *Tool) getPreviewPatch(doc *document.Document, gesture tools.Gesture) (*document.Patch, error) {
	if t.loadErr != nil {
		return nil, t.loadErr
	}
	toolbox, cache := t.library.toolbox, &t.preview
	input := NewInput(doc, toolbox.Palette, nil)
	state := previewState{doc.Map().Tileset(), doc.Version(), input.Selection, input.LayerName, input.TileName}
	frame := tilemap.RectOf(gesture.Start, gesture.End)
	area := frame.Dx() * frame.Dy()
	switch {
	case state != cache.state:
		*cache = previewCache{state: state}
	case gesture == cache.gesture && toolbox.Window == cache.window:
		return cache.patch, cache.err
	case cache.slowCount >= maxSlowPreviewCount && area >= cache.slowArea:
		return nil, cache.slowErr
	}
	deadline := time.Now().Add(previewTimeout)
	console := t.newConsole(func(string) {})
	console.BeginPreview(deadline)
	cache.gesture, cache.window = gesture, toolbox.Window
	cache.patch, cache.err = doc.RecordPatch(toolbox.Window, func() error { return t.runGesture(console, doc, gesture) })
	if cache.err == nil && !time.Now().Before(deadline) { // the tool may have caught the solver's timeout
		cache.patch, cache.err = nil, fmt.Errorf("%v: %w", t.compiled.FindReturnPosition(), script.ErrSlowPreview)
	}
	if errors.Is(cache.err, script.ErrSlowPreview) {
		cache.slowCount++
		cache.slowArea = area
		cache.slowErr = cache.err
	}
	return cache.patch, cache.err
}
