package builtin

import (
	"errors"
	"strconv"
	"time"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/pixel"
	"tilery/tilemap"
)

// frameCommands holds the handlers of the pixel editor's commands for frames.
type frameCommands struct{ drawing *pixel.Drawing }

func listFrameCommands(drawing *pixel.Drawing, view *command.PixelView) []command.Command {
	frames := frameCommands{drawing}
	return []command.Command{
		defineCommand("frame [N]", "N g", "Go to a frame; 1 to 9 do the same", frames.goToFrame),
		defineCommand("frame-next", "., }", "Go to the next frame", frames.cycleFrame(1)),
		defineCommand("frame-previous", ",, {", "Go to the previous frame", frames.cycleFrame(-1)),
		defineAction("frame-duplicate", "n, N d", "Add a copy of the frame after it", drawing.DuplicateFrame),
		defineAction("frame-add", "N a", "Add a transparent frame after this one", drawing.AddFrame),
		defineAction("frame-delete", "N x", "Delete the frame", drawing.DeleteFrame),
		defineAction("frame-earlier", "<, N e", "Move the frame earlier", func() error { return drawing.MoveFrame(-1) }),
		defineAction("frame-later", ">, N l", "Move the frame later", func() error { return drawing.MoveFrame(1) }),
		defineCommand("duration [MS [all]]", "N t", "Set how long this frame, or every frame, is shown", frames.setDuration),
		defineCommand("onion", "*, N o", "Toggle the onion skin, which shows the previous frame faintly",
			toggleOption("Onion skin", func(*command.Context) *bool { return &view.ShowOnionSkin })),
	}
}

// selectFrame keeps a paste, so that it can be placed in several frames, and ends any other operation.
func (h frameCommands) selectFrame(c *command.Context, index int) error {
	if err := h.drawing.SelectFrame(index); err != nil {
		return err
	}
	c.Toolbox.SetDocument(c.Document())
	return nil
}

func (h frameCommands) goToFrame(c *command.Context, argument string) error {
	return c.PromptIfEmpty(argument, "Go to a frame", "number", "", func(text string) error {
		number, ok := parsePositiveInteger(text)
		if !ok {
			return errors.New("give the number of a frame, counted from 1")
		}
		return h.selectFrame(c, number-1)
	})
}

func (h frameCommands) cycleFrame(offset int) command.Handler {
	return noArgs(func(c *command.Context) error {
		frameCount := h.drawing.FrameCount()
		return h.selectFrame(c, (h.drawing.FrameIndex()+offset+frameCount)%frameCount)
	})
}

func (h frameCommands) setDuration(c *command.Context, argument string) error {
	if argument == "" {
		h.showDurationForm(c)
		return nil
	}
	integers, scope := parseIntegers(argument)
	if len(integers) != 1 || scope != "" && scope != "all" {
		return errors.New("give a number of milliseconds, as in :duration 150 or :duration 150 all")
	}
	return h.drawing.SetFrameDuration(time.Duration(integers[0])*time.Millisecond, scope == "all")
}

func (h frameCommands) showDurationForm(c *command.Context) {
	const durationField, scopeField = "milliseconds", "all frames"
	index := h.drawing.FrameIndex()
	c.UI.ShowForm(dialog.Form{
		Title:  "Duration of frame " + strconv.Itoa(index+1),
		Fields: []tilemap.Field{{Name: durationField, Type: tilemap.TypeInt, Min: new(1.0), Max: new(3.6e6)}, {Name: scopeField, Type: tilemap.TypeBool}},
		Values: dialog.Values{durationField: float64(h.drawing.FrameDuration(index).Milliseconds()), scopeField: false},
		OnSubmit: func(values dialog.Values) error {
			return h.drawing.SetFrameDuration(time.Duration(values.GetInt(durationField))*time.Millisecond, values[scopeField] == true)
		},
	})
}
