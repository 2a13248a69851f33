package mapfile

import (
	"fmt"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/diff"
)

// ListCellValues returns the keys that data, which may be nil, has in an item of cells, as plain data.
func ListCellValues(data *tilemap.Data) map[string]any {
	values, _ := extractContent(buildCellNode(tilemap.Point{}, "", data)).Value().(map[string]any)
	return values
}

// CompareCellData returns the keys of an item of cells whose values differ, with a change for each property.
func CompareCellData(oldData, newData *tilemap.Data) []diff.ValueChange {
	oldValues, newValues := ListCellValues(oldData), ListCellValues(newData)
	for _, values := range []map[string]any{oldValues, newValues} {
		if values["props"] == nil {
			values["props"] = map[string]any{}
		}
	}
	return diff.CompareValues(oldValues, newValues)
}

// SummarizeValue returns value, which is plain data, as a short line. It returns "(none)" for nil.
func SummarizeValue(value any) string {
	const maxRuneCount = 60
	if value == nil {
		return "(none)"
	}
	text := []rune(FormatValue(value))
	if len(text) > maxRuneCount {
		return string(text[:maxRuneCount-3]) + "..."
	}
	return string(text)
}

// DescribeConflict returns a line that says how the sides of conflict differ. It omits the position of a cell.
func DescribeConflict(conflict tilemap.Conflict) string {
	ours, theirs := conflict.Sides[tilemap.Ours], conflict.Sides[tilemap.Theirs]
	switch {
	case conflict.Kind == tilemap.GridConflict:
		return "the cells cannot be merged: " + conflict.Reason
	case conflict.Kind == tilemap.KeyConflict:
		return describeSides(conflict.FormatKey(), ours.Value, theirs.Value)
	case ours.TileName != theirs.TileName:
		return describeSides(conflict.LayerName, newOptionalEntry("", ours.TileName).Value.Value(), newOptionalEntry("", theirs.TileName).Value.Value())
	}
	changes := CompareCellData(ours.Data, theirs.Data)
	if changes == nil {
		return conflict.LayerName + " has an unknown key that differs in ours and theirs"
	}
	return describeSides(conflict.LayerName+" "+strings.Join(changes[0].Key, "."), changes[0].Old, changes[0].New)
}

func describeSides(subject string, ours, theirs any) string {
	ourText, _ := ours.(string)
	theirText, _ := theirs.(string)
	ourLines, theirLines := strings.Split(ourText, "\n"), strings.Split(theirText, "\n")
	if lineCount := min(len(ourLines), len(theirLines)); lineCount > 1 {
		index := 0
		for index < lineCount-1 && ourLines[index] == theirLines[index] {
			index++
		}
		subject, ours, theirs = fmt.Sprintf("%s line %d", subject, index+1), ourLines[index], theirLines[index]
	}
	return fmt.Sprintf("%s is %s in ours and %s in theirs", subject, SummarizeValue(ours), SummarizeValue(theirs))
}
