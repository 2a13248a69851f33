package builtin

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/pixel"
	"tilery/editor/refactor"
	"tilery/editor/tools"
	"tilery/editor/workspace"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// pixelSession is an open pixel editor. It implements [command.PixelEditor]. It has a workspace and
// a toolbox of its own, on which the commands for maps run unchanged.
type pixelSession struct {
	context *command.Context
	// mapContext is that of the map editor, whose current map receives the sprite.
	mapContext *command.Context
	drawing    *pixel.Drawing
	view       command.PixelView
	// baseSprite is the target's sprite when it was opened or last applied. It may be nil.
	baseSprite *tilemap.Sprite
	draftLog   *workspace.DraftLog
	// loggedVersion is the version of the drawing that draftLog holds, or [document.NoVersion] if it is empty.
	loggedVersion int
	isDiscarded   bool
}

func newPixelSession(mapContext *command.Context, target pixel.Target) (*pixelSession, error) {
	buffer := mapContext.Workspace.Current()
	if err := pollTileset(mapContext, buffer); err != nil {
		return nil, err
	}
	tileset := buffer.Map().Tileset()
	destination, err := refactor.FindSpriteDestination(buffer.File, target.TileName)
	if err != nil {
		return nil, err
	}
	art, err := loadInitialArt(tileset, target, destination)
	if err != nil {
		return nil, err
	}
	toolbox := tools.NewToolbox()
	ws := workspace.New(workspace.Config{BeforeEdit: toolbox.CancelTransient, OnActivate: toolbox.SetDocument})
	drawing, err := pixel.NewDrawing(art, tileset, buffer.File.Pack, func(file *mapfile.File) *document.Document {
		ws.ActivateBuffer(ws.NewBuffer(file, nil))
		return ws.Current().Document
	})
	if err != nil {
		return nil, err
	}
	s := &pixelSession{
		context:       &command.Context{Workspace: ws, Toolbox: toolbox},
		mapContext:    mapContext,
		drawing:       drawing,
		view:          command.PixelView{Target: target, FileName: cmp.Or(destination.TilesetPath, buffer.Name()), CellSize: destination.CellSize},
		baseSprite:    target.FindSprite(tileset.FindTile(target.TileName)),
		draftLog:      mapContext.Workspace.NewDraftLog(buffer),
		loggedVersion: document.NoVersion,
	}
	s.context.Registry = newPixelRegistry(s, mapContext.Registry)
	return s, nil
}

func (s *pixelSession) Context() *command.Context { return s.context }

func (s *pixelSession) Drawing() *pixel.Drawing { return s.drawing }

func (s *pixelSession) View() *command.PixelView { return &s.view }

func (s *pixelSession) ListHints() []tools.Hint {
	toolbox, doc := s.context.Toolbox, s.drawing.Document()
	if toolbox.Pending() != nil || toolbox.PenDown {
		return ListHints(s.context)
	}
	var hints []tools.Hint
	addHint := func(commandName, label string) {
		hints = append(hints, tools.Hint{CommandName: commandName, Label: label})
	}
	addHint("apply", toolbox.Tool().Info().Verb)
	if doc.Selection() != nil {
		addHint("copy", "copy")
		addHint("cut", "cut")
		addHint("move", "move")
		addHint("flip-x", "flip")
		addHint("rotate", "rotate")
		addHint("cancel", "deselect")
		return hints
	}
	addHint("colour", "colour")
	addHint("done", "done")
	if doc.IsDirty() {
		addHint("undo", "undo")
	}
	if s.drawing.FrameCount() > 1 {
		addHint("frame-next", "next frame")
	}
	addHint("frame-duplicate", "new frame")
	addHint("quit", "leave")
	addHint("save", "save")
	addHint("commands", "commands")
	addHint("help", "help")
	return hints
}

func (s *pixelSession) HandlePaste(text string) error {
	for _, symbol := range text {
		isKnown := tilemap.IsTransparentSymbol(symbol) || unicode.IsSpace(symbol) || s.drawing.FindColorBySymbol(string(symbol)) != nil
		if !isKnown {
			return fmt.Errorf("the pasted text has %q, which is not the symbol of a colour", string(symbol))
		}
	}
	return s.context.Toolbox.Clipboard.BeginTextPaste(strings.ReplaceAll(text, ".", " "))
}

func (s *pixelSession) AdaptStatus() {
	status := &s.context.Status
	switch {
	case strings.HasPrefix(status.Text, "Selected "):
		status.Text = strings.Replace(status.Text, "cell", "pixel", 1)
	case strings.HasPrefix(status.Text, "Cells beyond"):
		status.Text = strings.Replace(status.Text, "Cells", "Pixels", 1)
	case strings.HasPrefix(status.Text, "there is no tile here"):
		status.Text = "this pixel is transparent; the eraser makes others so"
	case strings.HasPrefix(status.Text, "there are no tiles here"):
		status.Text = "there are only transparent pixels here"
	case strings.HasPrefix(status.Text, "the rotated selection"):
		status.Text = strings.ReplaceAll(status.Text, "map", "sprite")
	}
}

func (s *pixelSession) RunTick() {
	s.updateDraftLog()
	s.context.ReportError(s.draftLog.TakeError())
}

func (s *pixelSession) Close() {
	s.updateDraftLog()
	s.draftLog.Close()
}

// updateDraftLog makes the log hold the drawing if that has unapplied changes, and otherwise empties it.
func (s *pixelSession) updateDraftLog() {
	doc := s.drawing.Document()
	version := doc.Version()
	if !doc.IsDirty() || s.isDiscarded {
		version = document.NoVersion
	}
	if version == s.loggedVersion {
		return
	}
	s.loggedVersion = version
	if version == document.NoVersion {
		s.draftLog.RemoveDraft()
		return
	}
	target, sprite := s.view.Target, s.drawing.EncodeSprite()
	s.draftLog.WriteDraft(func() ([]byte, error) { return pixel.EncodeDraft(target, sprite) })
}

// findCurrentSprite returns the target's sprite in the map, or nil.
func (s *pixelSession) findCurrentSprite() *tilemap.Sprite {
	return s.view.Target.FindSprite(s.mapContext.Document().Map().Tileset().FindTile(s.view.Target.TileName))
}

// applySprite gives the tile the drawing, if that has changed, and then calls onApplied.
// It asks first if another program has changed the tile's sprite in the tileset file.
func (s *pixelSession) applySprite(onApplied func() error) error {
	if !s.drawing.Document().IsDirty() {
		return onApplied()
	}
	if err := pollTileset(s.mapContext, s.mapContext.Workspace.Current()); err != nil {
		return err
	}
	overwrite := func() error { return runIfNoError(s.overwriteSprite(), onApplied) }
	if pixel.IsSameSprite(s.baseSprite, s.findCurrentSprite()) {
		return overwrite()
	}
	s.context.UI.ShowMenu(dialog.NewQuestion("Replace the sprite?", "The sprite of "+s.view.Target.String()+" has changed in "+s.view.FileName+" since you opened it.",
		dialog.Item{Label: "Continue editing", Key: "c"},
		dialog.Item{Label: "Replace it with mine", Key: "y", Detail: "undo in the map restores theirs", OnSelect: overwrite},
	))
	return nil
}

func (s *pixelSession) overwriteSprite() error {
	target := s.view.Target
	destination, err := refactor.SaveSprite(s.mapContext.Workspace, target, s.drawing.EncodeSprite())
	if err != nil {
		return err
	}
	s.baseSprite = s.findCurrentSprite()
	s.drawing.Document().MarkSaved()
	s.updateDraftLog()
	tilesetPath, isShareable := refactor.FindWritableTileset(s.mapContext.Document().File)
	switch {
	case destination.TilesetPath != "":
		s.mapContext.SetStatusf("Saved the sprite of %s in %s", target, destination.TilesetPath)
	case destination.IsOverride && isShareable:
		s.mapContext.SetStatusf("This map has its own %s; :tile-edit can move it to %s", target.TileName, tilesetPath)
	default:
		s.mapContext.SetStatusf("Applied the sprite of %s; save the map to keep it", target)
	}
	return nil
}

// saveSprite applies the drawing, saves the map if the sprite is stored there, and then calls onSaved.
func (s *pixelSession) saveSprite(onSaved func() error) error {
	return s.applySprite(func() error {
		buffer := s.mapContext.Workspace.Current()
		destination, err := refactor.FindSpriteDestination(buffer.File, s.view.Target.TileName)
		if err != nil {
			return err
		}
		reportSave := func() error {
			s.context.SetStatusf("Saved the sprite of %s in %s", s.view.Target, cmp.Or(destination.TilesetPath, buffer.Name()))
			s.mapContext.Status = s.context.Status
			s.view.FileName = cmp.Or(destination.TilesetPath, buffer.Name())
			return onSaved()
		}
		if destination.TilesetPath != "" {
			return reportSave()
		}
		// The dialogs of the save must report their errors on the pixel editor's screen.
		savingContext := *s.mapContext
		savingContext.UI = s.context.UI
		return saveBuffers(&savingContext, []*workspace.Buffer{buffer}, reportSave)
	})
}

// applyAndLeave applies the sprite and returns to the map. During a shape, a move or a paste it
// commits that instead, because Enter would otherwise drop what the screen shows.
func (s *pixelSession) applyAndLeave() error {
	toolbox := s.context.Toolbox
	if toolbox.Pending() == nil {
		return s.applySprite(s.leaveEditor)
	}
	defer toolbox.CancelPending()
	return applyTool(s.context)
}

// leaveEditor returns to the map, and discards unapplied changes.
func (s *pixelSession) leaveEditor() error {
	s.isDiscarded = true
	s.context.UI.Quit()
	return nil
}

// confirmLeave returns to the map. It first asks what to do with unapplied changes.
func (s *pixelSession) confirmLeave() error {
	if !s.drawing.Document().IsDirty() {
		return s.leaveEditor()
	}
	s.context.UI.ShowMenu(dialog.NewQuestion("Apply your changes?", "Not applied: the sprite of "+s.view.Target.String(),
		dialog.Item{Label: "Apply", Key: "a", OnSelect: func() error { return s.applySprite(s.leaveEditor) }},
		dialog.Item{Label: "Discard the changes", Key: "d", OnSelect: s.leaveEditor},
		dialog.Item{Label: "Continue editing", Key: "c"},
	))
	return nil
}

// cancelOrLeave is the cancel command of maps or, if there is nothing to cancel, confirmLeave.
func (s *pixelSession) cancelOrLeave() error {
	toolbox := s.context.Toolbox
	if toolbox.Pending() == nil && !toolbox.PenDown && s.drawing.Document().Selection() == nil {
		return s.confirmLeave()
	}
	toolbox.CancelInnermost()
	return nil
}
