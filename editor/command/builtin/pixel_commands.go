package builtin

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/tilemap"
)

// pixelCommandTable builds the commands of one pixel editor.
type pixelCommandTable struct {
	session     *pixelSession
	mapRegistry *command.Registry
}

// newPixelRegistry returns the commands of session. One that has the name of a command of mapRegistry
// has the keys that are bound to that, including the user's, which have priority over the other keys.
func newPixelRegistry(session *pixelSession, mapRegistry *command.Registry) *command.Registry {
	table := pixelCommandTable{session, mapRegistry}
	registry := &command.Registry{}
	var ownBindings []command.Binding
	for _, group := range []struct {
		name     string
		commands []command.Command
	}{
		{"Sprite", table.listSpriteCommands()},
		{"Tools", table.listToolCommands()},
		{"Colours", listColorCommands(session.drawing)},
		{"Frames", listFrameCommands(session.drawing, &session.view)},
		{"Selection", table.listSelectionCommands()},
		{"View", table.listViewCommands()},
		{"Cursor", table.listCursorCommands()},
	} {
		for _, definition := range group.commands {
			if mapRegistry.FindCommand(definition.Name) == nil {
				for _, keys := range definition.DefaultKeys {
					ownBindings = append(ownBindings, command.Binding{Keys: keys, Line: definition.Name})
				}
			}
			definition.Group, definition.DefaultKeys = group.name, mapRegistry.Keymap.ListKeys(definition.Name)
			if err := registry.Register(definition); err != nil {
				panic(err) // two entries of the tables share a name
			}
		}
	}
	for number := 1; number <= 9; number++ {
		digit := strconv.Itoa(number)
		ownBindings = append(ownBindings, command.Binding{Keys: digit, Line: "frame " + digit})
	}
	for _, binding := range ownBindings {
		err := registry.Keymap.AddDefaults(binding)
		if err != nil && !mapRegistry.Keymap.IsOverridden(binding) {
			panic(err) // two entries of the tables share a key
		}
	}
	return registry
}

// reuseCommand returns the map command called name. Its help is replaced, unless help is "".
func (t pixelCommandTable) reuseCommand(name, help string) command.Command {
	definition := *t.mapRegistry.FindCommand(name)
	definition.Help = cmp.Or(help, definition.Help)
	return definition
}

// wrapCommand is reuseCommand with a handler that calls wrap, which runs the map command by calling runMapCommand.
func (t pixelCommandTable) wrapCommand(name, help string, wrap func(runMapCommand func() error) error) command.Command {
	definition := t.reuseCommand(name, help)
	run := definition.Run
	definition.Run = func(c *command.Context, argument string) error {
		return wrap(func() error { return run(c, argument) })
	}
	return definition
}

// defineAction returns a command that takes no argument and does not need its context.
func defineAction(usage, keys, help string, run func() error) command.Command {
	return defineCommand(usage, keys, help, noArgs(func(*command.Context) error { return run() }))
}

func (t pixelCommandTable) listSpriteCommands() []command.Command {
	s := t.session
	return []command.Command{
		defineAction("done", "enter", "Apply the sprite and return to the map", s.applyAndLeave),
		defineAction("save|w|write", "", "Apply the sprite and save its file", func() error { return s.saveSprite(doNothing) }),
		defineAction("save-quit|wq|x", "", "Apply, save and return to the map", func() error { return s.saveSprite(s.leaveEditor) }),
		defineAction("quit|q", "", "Return to the map", s.confirmLeave),
		defineAction("discard|q!", "", "Return to the map and discard unapplied changes", s.leaveEditor),
		t.wrapCommand("undo", "", s.drawing.FollowHistory),
		t.wrapCommand("redo", "", s.drawing.FollowHistory),
		defineCommand("resize [W H [ANCHOR]]", "", "Change the size of every frame", t.resizeSprite),
		defineCommand("crop", "", "Crop every frame to the selection, or to the painted pixels", noArgs(t.cropSprite)),
		t.reuseCommand("commands", ""),
		defineCommand("help", "", "List the keys and commands", noArgsNoError(showPixelHelp)),
	}
}

func showPixelHelp(c *command.Context) {
	page := c.Registry.BuildHelpPage()
	page.Title = "Keys and commands of the pixel editor"
	for i := range page.Sections[0].Definitions {
		description := &page.Sections[0].Definitions[i].Description
		*description = strings.Replace(*description, "a tile", "a colour", 1)
	}
	c.UI.ShowPage(page)
}

func (t pixelCommandTable) listToolCommands() []command.Command {
	commands := []command.Command{
		t.reuseCommand("apply", ""),
		defineAction("cancel", "", "Cancel the current operation, deselect, or return to the map", t.session.cancelOrLeave),
		t.reuseCommand("brush", "Paint pixel by pixel"),
		t.reuseCommand("erase", "Make pixels transparent"),
		t.reuseCommand("pick", "Pick a colour from the frame"),
	}
	for name := range strings.FieldsSeq("line rect oval fill pen larger smaller size filled diagonal mirror-x mirror-y") {
		commands = append(commands, t.reuseCommand(name, ""))
	}
	return commands
}

func (t pixelCommandTable) listSelectionCommands() []command.Command {
	commands := []command.Command{
		t.reuseCommand("select", ""),
		t.reuseCommand("wand", "Select a connected area of one colour"),
		t.reuseCommand("same", "Select every pixel of one colour"),
		t.reuseCommand("select-all", "Select the whole frame"),
		t.reuseCommand("clear", "Erase the selection, or the pixel"),
		t.wrapCommand("flip-x", "Flip the selection or the frame left and right", t.runOnFrameByDefault),
		t.wrapCommand("flip-y", "Flip the selection or the frame top and bottom", t.runOnFrameByDefault),
		t.wrapCommand("rotate", "Rotate the selection or the frame a quarter turn clockwise", t.runOnFrameByDefault),
		t.wrapCommand("pattern", "", t.reportPattern),
	}
	for name := range strings.FieldsSeq("combine invert copy cut paste move") {
		commands = append(commands, t.reuseCommand(name, ""))
	}
	return commands
}

// runOnFrameByDefault calls transform with the whole frame selected, if nothing is selected or floating.
func (t pixelCommandTable) runOnFrameByDefault(transform func() error) error {
	toolbox, doc := t.session.context.Toolbox, t.session.drawing.Document()
	toolbox.CommitMarquee()
	if doc.Selection() == nil && !toolbox.IsPasting() {
		doc.SetSelection(doc.AllCells())
		defer doc.SetSelection(nil)
	}
	return transform()
}

func (t pixelCommandTable) reportPattern(usePattern func() error) error {
	if err := usePattern(); err != nil {
		return errors.New("select or copy the pixels of the pattern first")
	}
	t.session.context.SetStatusf("Every tool paints this pattern until you choose a colour")
	return nil
}

func (t pixelCommandTable) listViewCommands() []command.Command {
	view := &t.session.view
	changeMagnification := func(delta int) command.Handler {
		return noArgsNoError(func(*command.Context) {
			view.Magnification = min(max(view.ShownMagnification+delta, 1), command.MaxMagnification)
			view.ShownMagnification = view.Magnification
		})
	}
	return []command.Command{
		defineCommand("zoom-out", "", "Make the pixels smaller", changeMagnification(-1)),
		defineCommand("zoom-in", "", "Make the pixels larger", changeMagnification(1)),
		defineCommand("symbols", "#", "Toggle the symbol of each pixel's colour",
			toggleOption("Symbols", func(*command.Context) *bool { return &view.ShowSymbols })),
		defineCommand("pause", "E", "Toggle whether the preview shows the current frame or the animation",
			toggleOption("Preview paused", func(*command.Context) *bool { return &view.IsPaused })),
	}
}

func (t pixelCommandTable) listCursorCommands() []command.Command {
	var commands []command.Command
	for _, definition := range listCursorCommands() {
		definition.Help = strings.NewReplacer(", or a named cell", "", "cells", "pixels").Replace(definition.Help)
		definition.Arguments = strings.Replace(definition.Arguments, "|NAME", "", 1)
		commands = append(commands, definition)
	}
	return commands
}

// resizeSprite anchors at the bottom left by default, because that is the corner which stays in its map cell.
func (t pixelCommandTable) resizeSprite(c *command.Context, argument string) error {
	const defaultAnchor = "bottom-left"
	anchorField := newAnchorField()
	anchorField.Help = "The part of each frame that stays fixed"
	resize := func(size tilemap.Point, anchor string) error {
		return reportSpriteSize(c, t.session.drawing.ResizeFrames(size, anchor))
	}
	if argument == "" {
		size := c.Document().Map().Size()
		c.UI.ShowForm(dialog.Form{
			Title:  "Resize the sprite",
			Fields: []tilemap.Field{{Name: "width", Type: tilemap.TypeInt}, {Name: "height", Type: tilemap.TypeInt}, anchorField},
			Values: dialog.Values{"width": float64(size.X), "height": float64(size.Y), "anchor": defaultAnchor},
			OnSubmit: func(values dialog.Values) error {
				return resize(tilemap.Pt(int(values.GetInt("width")), int(values.GetInt("height"))), values.GetString("anchor"))
			},
		})
		return nil
	}
	dimensions, anchor := parseIntegers(argument)
	if len(dimensions) != 2 {
		return errors.New("give a width and a height, as in :resize 16 24")
	}
	anchor = cmp.Or(strings.NewReplacer(" ", "-", "centre", "center").Replace(anchor), defaultAnchor)
	if !slices.Contains(anchorField.Choices, anchor) {
		return errors.New("the anchor must be one of " + strings.Join(anchorField.Choices, ", "))
	}
	return resize(tilemap.Pt(dimensions[0], dimensions[1]), anchor)
}

func (t pixelCommandTable) cropSprite(c *command.Context) error {
	c.Toolbox.CommitMarquee()
	bounds := cmp.Or(c.Document().SelectionBounds(), t.session.drawing.FindPaintedBounds())
	if bounds.Empty() {
		return errors.New("the sprite is empty; select the part to keep")
	}
	return reportSpriteSize(c, t.session.drawing.CropFrames(bounds))
}

// reportSpriteSize sets the status unless err is set, and returns err.
func reportSpriteSize(c *command.Context, err error) error {
	if err == nil {
		size := c.Document().Map().Size()
		c.SetStatusf("The sprite is %d×%d", size.X, size.Y)
	}
	return err
}
