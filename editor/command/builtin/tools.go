package builtin

import (
	"fmt"
	"strconv"

	"tilery/editor/command"
	"tilery/editor/tools"
)

func listToolCommands() []command.Command {
	return []command.Command{
		defineCommand("apply", "space", "Use the tool at the cursor", noArgs(applyTool)),
		defineCommand("cancel", "esc", "Cancel the current operation, or deselect",
			noArgsNoError(func(c *command.Context) { c.Toolbox.CancelInnermost() })),
		defineToolCommand(tools.Brush{}, "b", "Paint cell by cell"),
		defineToolCommand(tools.Line{}, "L", "Draw a straight line"),
		defineToolCommand(tools.Rectangle{}, "r", "Draw a rectangle"),
		defineToolCommand(tools.Oval{}, "o", "Draw an oval"),
		defineToolCommand(tools.Fill{}, "f", "Flood-fill a connected area"),
		defineToolCommand(tools.Eraser{}, "e", "Erase cells of the layer"),
		defineToolCommand(tools.Picker{}, "i", "Pick a tile from the map"),
		defineCommand("pen", "d", "Toggle painting as the cursor moves", noArgs(togglePen)),
		defineCommand("larger", "+, =", "Increase the brush size and outline width", changeBrushSize(1)),
		defineCommand("smaller", "-", "Decrease the brush size and outline width", changeBrushSize(-1)),
		defineCommand("size [N]", "T s", "Set the brush size", setBrushSize),
		defineCommand("filled", "F", "Toggle filled rectangles and ovals",
			toggleOption("Filled shapes", func(c *command.Context) *bool { return &c.Toolbox.Filled })),
		defineCommand("diagonal", "D", "Toggle 8-way fill and wand",
			toggleOption("8-way fill and wand", func(c *command.Context) *bool { return &c.Toolbox.Diagonal })),
		defineCommand("mirror-x", "|", "Mirror painting left and right",
			toggleOption("Mirror left and right", func(c *command.Context) *bool { return &c.Toolbox.MirrorX })),
		defineCommand("mirror-y", "_", "Mirror painting top and bottom",
			toggleOption("Mirror top and bottom", func(c *command.Context) *bool { return &c.Toolbox.MirrorY })),
	}
}

// defineToolCommand returns the command that makes tool the current tool.
func defineToolCommand(tool tools.Tool, key, help string) command.Command {
	return defineCommand(tool.Info().CommandName(), key, help, noArgsNoError(func(c *command.Context) { c.Toolbox.SetTool(tool) }))
}

func applyTool(c *command.Context) error { return c.ReportToolResult(c.Toolbox.ApplyAtCursor()) }

func togglePen(c *command.Context) error { return c.ReportToolResult(c.Toolbox.TogglePen()) }

func changeBrushSize(delta int) command.Handler {
	return noArgsNoError(func(c *command.Context) { c.Toolbox.Size = min(max(c.Toolbox.Size+delta, 1), tools.MaxBrushSize) })
}

func setBrushSize(c *command.Context, argument string) error {
	return c.PromptIfEmpty(argument, "Brush size", "cells across", strconv.Itoa(c.Toolbox.Size), func(text string) error {
		size, ok := parsePositiveInteger(text)
		if !ok || size > tools.MaxBrushSize {
			return fmt.Errorf("a brush is from 1 to %d cells across", tools.MaxBrushSize)
		}
		c.Toolbox.Size = size
		return nil
	})
}
