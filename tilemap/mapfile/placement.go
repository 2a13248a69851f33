package mapfile

import (
	"errors"
	"math"
	"slices"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// readPlacement returns nil if entry is absent. If it is malformed, it also adds a finding.
func (d *decoder) readPlacement(entry yamldoc.Entry) *tilemap.Placement {
	if entry.Value == nil {
		return nil
	}
	var placement tilemap.Placement
	err := d.readLeniently(func(d *decoder) {
		record := d.ReadRecord(entry, "offset", "size", "rotation", "z", "repeat_x", "repeat_y", "hidden")
		placement.X, placement.Y = d.readPlacementPair(record.Entry("offset"), "[x, y]", -tilemap.MaxPlacementValue)
		placement.Width, placement.Height = d.readPlacementPair(record.Entry("size"), "[width, height]", 0)
		placement.Rotation = d.readPlacementNumber(record.Entry("rotation"), -tilemap.MaxPlacementValue)
		placement.Z = d.ReadInt(record.Entry("z"))
		placement.RepeatsX = d.ReadBool(record.Entry("repeat_x"))
		placement.RepeatsY = d.ReadBool(record.Entry("repeat_y"))
		placement.IsHidden = d.ReadBool(record.Entry("hidden"))
	})
	if located, ok := errors.AsType[*tilemap.SourceError](err); ok {
		d.UnknownKeys = append(d.UnknownKeys, located)
		return nil
	}
	return &placement
}

func (d *decoder) readPlacementPair(entry yamldoc.Entry, expectedForm string, minimum int) (first, second float64) {
	if entry.Value == nil {
		return 0, 0
	}
	if !entry.Value.Is(yamldoc.List) || len(entry.Value.Entries()) != 2 {
		d.ReportErrorf(entry.Value.Pos(), "%s must be two numbers, as in %s", entry.Name(), expectedForm)
		return 0, 0
	}
	readItem := func(index int) float64 {
		item := entry.Value.Entries()[index]
		item.Key = entry.Key // so that an error names the key
		return d.readPlacementNumber(item, minimum)
	}
	return readItem(0), readItem(1)
}

func (d *decoder) readPlacementNumber(entry yamldoc.Entry, minimum int) float64 {
	number := d.ReadNumber(entry)
	if math.IsNaN(number) || number < float64(minimum) || number > tilemap.MaxPlacementValue {
		d.ReportErrorf(entry.Value.Pos(), "%s must be from %d to %d, not %v", entry.Name(), minimum, tilemap.MaxPlacementValue, number)
	}
	return number
}

func (d *decoder) readDrawOrder(entry yamldoc.Entry) tilemap.DrawOrder {
	index := slices.Index(tilemap.DrawOrderNames(), d.ReadString(entry))
	if index < 0 && entry.Value != nil {
		d.ReportTypeError(entry, "right-down, right-up, left-down or left-up")
	}
	return tilemap.DrawOrder(max(index, 0))
}

// buildPlacementEntry omits the key if placement is nil.
func buildPlacementEntry(placement *tilemap.Placement) yamldoc.Entry {
	if placement == nil {
		return yamldoc.Entry{}
	}
	buildPairEntry := func(key string, first, second float64) yamldoc.Entry {
		if first == 0 && second == 0 {
			return yamldoc.Entry{}
		}
		return newEntry(key, []float64{first, second})
	}
	return yamldoc.NewEntry("placement", yamldoc.NewMap(
		buildPairEntry("offset", placement.X, placement.Y),
		buildPairEntry("size", placement.Width, placement.Height),
		newOptionalEntry("rotation", placement.Rotation),
		newOptionalEntry("z", placement.Z),
		newOptionalEntry("repeat_x", placement.RepeatsX),
		newOptionalEntry("repeat_y", placement.RepeatsY),
		newOptionalEntry("hidden", placement.IsHidden),
	))
}
