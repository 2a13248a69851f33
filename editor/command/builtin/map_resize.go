package builtin

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/internal/diag"
	"tilery/tilemap"
)

func newAnchorField() tilemap.Field {
	return tilemap.Field{Name: "anchor", Type: tilemap.TypeChoice, Choices: document.ListAnchors(), Help: "The part of the map that stays fixed"}
}

// resizeMap applies a size in argument without confirmation. With no argument it shows a form.
func resizeMap(c *command.Context, argument string) error {
	if argument == "" {
		showResizeForm(c)
		return nil
	}
	dimensions, anchor := parseIntegers(argument)
	if len(dimensions) != 2 {
		return errors.New("give a width and a height, as in :resize 40 25")
	}
	if anchor != "" {
		value, err := newAnchorField().ParseValue(strings.NewReplacer(" ", "-", "centre", "center").Replace(anchor))
		if err != nil {
			return err
		}
		anchor = tilemap.FormatValue(value)
	}
	doc := c.Document()
	frame := document.ComputeAnchoredFrame(doc.Map().Size(), tilemap.Pt(dimensions[0], dimensions[1]), anchor)
	return runResize(c, func(bool) (document.ContentLoss, error) { return document.ResizeToFrame(doc, "resize", frame, true) })
}

func showResizeForm(c *command.Context) {
	doc := c.Document()
	size := doc.Map().Size()
	c.UI.ShowForm(dialog.Form{
		Title:  "Resize the map",
		Fields: []tilemap.Field{{Name: "width", Type: tilemap.TypeInt}, {Name: "height", Type: tilemap.TypeInt}, newAnchorField()},
		Values: dialog.Values{"width": float64(size.X), "height": float64(size.Y), "anchor": document.ListAnchors()[0]},
		OnSubmit: func(values dialog.Values) error {
			newSize := tilemap.Pt(int(values.GetInt("width")), int(values.GetInt("height")))
			if err := tilemap.CheckSize(newSize); err != nil {
				return err
			}
			frame := document.ComputeAnchoredFrame(size, newSize, values.GetString("anchor"))
			return runResize(c, func(force bool) (document.ContentLoss, error) {
				return document.ResizeToFrame(doc, "resize", frame, force)
			})
		},
	})
}

func cropMap(c *command.Context) error {
	c.Toolbox.CommitMarquee()
	doc := c.Document()
	frame, err := document.FindCropFrame(doc)
	if err != nil {
		return err
	}
	return runResize(c, func(force bool) (document.ContentLoss, error) {
		return document.ResizeToFrame(doc, "crop", frame, force)
	})
}

func insertLines(axis document.Axis) command.Handler {
	return func(c *command.Context, argument string) error {
		index, count, err := parseLineRange(c, axis, argument)
		if err != nil {
			return err
		}
		return runResize(c, func(bool) (document.ContentLoss, error) {
			return document.InsertLines(c.Document(), axis, index, count)
		})
	}
}

func deleteLines(axis document.Axis) command.Handler {
	return func(c *command.Context, argument string) error {
		index, count, err := parseLineRange(c, axis, argument)
		if err != nil {
			return err
		}
		return runResize(c, func(force bool) (document.ContentLoss, error) {
			return document.DeleteLines(c.Document(), axis, index, count, force)
		})
	}
}

// parseLineRange returns the rows or columns of the selection or, if there is none, of the
// cursor. An argument overrides count.
func parseLineRange(c *command.Context, axis document.Axis, argument string) (index, count int, err error) {
	c.Toolbox.CommitMarquee()
	bounds := c.Document().SelectionOrCursor().Bounds()
	index = axis.GetIndex(bounds.Min)
	if argument == "" {
		return index, axis.GetIndex(bounds.Size()), nil
	}
	count, ok := parsePositiveInteger(argument)
	if !ok {
		return 0, 0, fmt.Errorf("%q is not a number of %s", argument, axis)
	}
	return index, count, nil
}

// runResize calls resize without force. If that would lose cell data, it asks whether to call it again with force.
func runResize(c *command.Context, resize func(force bool) (document.ContentLoss, error)) error {
	resizeAndReport := func(force bool) error {
		loss, err := resize(force)
		if err == nil {
			reportResize(c, loss)
		}
		return err
	}
	err := resizeAndReport(false)
	if dataLoss, ok := errors.AsType[*document.DataLossError](err); ok {
		confirmDataLoss(c, dataLoss, func() error { return resizeAndReport(true) })
		return nil
	}
	return err
}

func confirmDataLoss(c *command.Context, dataLoss *document.DataLossError, onConfirm func() error) {
	var lines []string
	for _, cell := range dataLoss.Examples {
		item := newCellItem(cell)
		lines = append(lines, dialog.TruncateToLine(strings.TrimSuffix(item.Label+" · "+item.Detail, " · ")))
	}
	if unlistedCount := dataLoss.CellCount - len(lines); unlistedCount > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", unlistedCount))
	}
	title := "Cut off " + diag.FormatCount(dataLoss.CellCount, "cell") + " with a name, property or script?"
	c.UI.ShowMenu(dialog.NewQuestion(title, strings.Join(lines, "\n"),
		dialog.Item{Label: "Cut", Key: "y", Detail: "undo restores them", OnSelect: onConfirm},
		dialog.Item{Label: "Keep", Key: "n", Detail: "leave the map as it is"},
	))
}

func reportResize(c *command.Context, loss document.ContentLoss) {
	const maxDetailCount = 4
	size := c.Document().Map().Size()
	sizeMessage := fmt.Sprintf("The map is %d×%d", size.X, size.Y)
	if loss.TileCount <= 0 {
		c.SetStatusf("%s", sizeMessage)
		return
	}
	var details []string
	if loss.TriggerCount > 0 {
		details = append(details, diag.FormatCount(loss.TriggerCount, "trigger"))
	}
	for _, name := range loss.CellNames[:min(len(loss.CellNames), maxDetailCount-len(details))] {
		details = append(details, strconv.Quote(name))
	}
	removed := diag.FormatCount(loss.TileCount, "tile")
	if len(details) > 0 {
		removed += " (" + strings.Join(details, ", ") + ")"
	}
	c.SetStatusf("Cut off %s; undo restores them. %s", removed, sizeMessage)
}
