package builtin

import (
	"fmt"

	"tilery/editor/command"
	"tilery/editor/document"
	"tilery/game"
	"tilery/tilemap"
)

func listCursorCommands() []command.Command {
	const far = 8
	return []command.Command{
		defineCommand("goto [X,Y|NAME]", "g", "Go to a coordinate, or a named cell", goToCell),
		defineStep("up", "up, k", "Move up", tilemap.Pt(0, -1)),
		defineStep("right", "right, l", "Move right", tilemap.Pt(1, 0)),
		defineStep("down", "down, j", "Move down", tilemap.Pt(0, 1)),
		defineStep("left", "left, h", "Move left", tilemap.Pt(-1, 0)),
		defineStep("up-far", "shift+up", "Move eight cells up", tilemap.Pt(0, -far)),
		defineStep("right-far", "shift+right", "Move eight cells right", tilemap.Pt(far, 0)),
		defineStep("down-far", "shift+down", "Move eight cells down", tilemap.Pt(0, far)),
		defineStep("left-far", "shift+left", "Move eight cells left", tilemap.Pt(-far, 0)),
		defineMotion("page-up", "pgup", "Move up by the height of the view",
			func(c *command.Context) tilemap.Point { return tilemap.Pt(0, -c.Toolbox.Window.Dy()) }),
		defineMotion("page-down", "pgdn", "Move down by the height of the view",
			func(c *command.Context) tilemap.Point { return tilemap.Pt(0, c.Toolbox.Window.Dy()) }),
		defineMotion("row-start", "home, ^", "Move to the first column",
			func(c *command.Context) tilemap.Point { return tilemap.Pt(-c.Document().Cursor.X, 0) }),
		defineMotion("row-end", "end, $", "Move to the last column",
			func(c *command.Context) tilemap.Point { return tilemap.Pt(c.Document().Map().Size().X, 0) }),
	}
}

// defineStep returns a command that moves the cursor by offset, multiplied by the scale of the view.
func defineStep(name, keys, help string, offset tilemap.Point) command.Command {
	return defineMotion(name, keys, help, func(c *command.Context) tilemap.Point { return offset.Mul(c.Document().Scale()) })
}

// defineMotion returns a command that moves the cursor by the result of getOffset.
func defineMotion(name, keys, help string, getOffset func(*command.Context) tilemap.Point) command.Command {
	moveCursor := func(c *command.Context) error { return c.ReportToolResult(c.Toolbox.MoveCursor(getOffset(c))) }
	return defineCommand(name, keys, help, noArgs(moveCursor), continueStroke)
}

func goToCell(c *command.Context, argument string) error {
	return c.PromptIfEmpty(argument, "Go to", "x,y or name", "", func(text string) error {
		position, err := resolveCell(c.Document().Map(), text)
		if err == nil {
			c.Toolbox.SetCursor(position)
		}
		return err
	})
}

// resolveCell returns the cell of m that text identifies, by coordinates or by name.
func resolveCell(m *tilemap.Map, text string) (tilemap.Point, error) {
	coordinates, rest := parseIntegers(text)
	if len(coordinates) != 2 || rest != "" {
		_, position, err := game.FindNamedCell(m, text)
		return position, err
	}
	position := tilemap.Pt(coordinates[0], coordinates[1])
	if !m.Contains(position) {
		lastCell := m.Size().Sub(tilemap.Pt(1, 1))
		return position, fmt.Errorf("%s is outside the map, which ends at %s", text, document.FormatPoint(lastCell))
	}
	return position, nil
}
