package mapfile

import (
	"math"
	"slices"
	"strings"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// conflictsKey is the top-level key of the unresolved conflicts of a map, a tileset or a manifest.
const conflictsKey = "merge_conflicts"

// conflictSideOrdinal is the ordinal of the cellSource for a side of a conflict, which is in no list of cells.
const conflictSideOrdinal = math.MaxInt

// conflictSource is a parsed item of conflictsKey. It is the conflict's Origin.Source.
type conflictSource struct {
	entry    yamldoc.Entry
	location *yamldoc.Node // the result of buildLocationNode when it was parsed
}

func (d *decoder) readConflicts(root *yamldoc.Node) (conflicts []tilemap.Conflict) {
	for _, item := range d.ReadList(root.Entry(conflictsKey)) {
		record := d.ReadRecord(item, "layer", "at", "key", "reason", "ours", "theirs")
		conflict := tilemap.Conflict{Kind: tilemap.GridConflict}
		switch {
		case record.Get("at") != nil:
			conflict.Kind = tilemap.CellConflict
			conflict.LayerName = d.ReadString(d.RequireEntry(item, "layer", tilemap.Floor))
			conflict.Position = d.readPoint(record.Entry("at"), "[x, y]")
		case len(record.Get("key").Entries()) > 0:
			conflict.Kind = tilemap.KeyConflict
			conflict.Key = d.ReadStrings(record.Entry("key"))
		case record.Get("theirs").Get("size") != nil:
			conflict.Reason = d.ReadString(record.Entry("reason"))
		default:
			d.ReportErrorf(item.Pos(), "a conflict needs `layer` and `at`, or `key`; remove this item if it is resolved")
		}
		for side := range conflict.Sides {
			conflict.Sides[side] = d.readConflictValue(conflict.Kind, record.Entry(tilemap.Side(side).String()))
		}
		conflict.Origin = tilemap.Origin{Pos: item.Pos(), Source: &conflictSource{item, buildLocationNode(conflict)}}
		conflicts = append(conflicts, conflict)
	}
	return conflicts
}

func (d *decoder) readConflictValue(kind tilemap.ConflictKind, entry yamldoc.Entry) tilemap.ConflictValue {
	if kind != tilemap.CellConflict || entry.Value == nil {
		return tilemap.ConflictValue{Value: entry.Value.Value()}
	}
	cell := d.readCellContent(yamldoc.Entry{Value: entry.Value}, entry)
	cell.ordinal, cell.point = conflictSideOrdinal, tilemap.Pt(-1, -1) // so that writing it adds the key at
	return tilemap.ConflictValue{TileName: cell.tileName, Data: cell.data}
}

// buildLocationNode returns the keys of conflict's item that say what it is about.
func buildLocationNode(conflict tilemap.Conflict) *yamldoc.Node {
	if conflict.Kind == tilemap.CellConflict {
		return yamldoc.NewMap(newEntry("layer", conflict.LayerName), newPointEntry("at", conflict.Position))
	}
	return yamldoc.NewMap(newOptionalEntry("key", conflict.Key), newOptionalEntry("reason", conflict.Reason))
}

// buildConflictItem returns the item for the location of conflict and the values ours and theirs, which may be nil.
func buildConflictItem(conflict tilemap.Conflict, ours, theirs *yamldoc.Node) yamldoc.Entry {
	entries := append(buildLocationNode(conflict).Entries(), yamldoc.NewEntry("ours", ours), yamldoc.NewEntry("theirs", theirs))
	return yamldoc.Entry{Value: yamldoc.NewMap(entries...)}
}

func buildConflictEntry(conflict tilemap.Conflict) yamldoc.Entry {
	if source, isParsed := conflict.Source.(*conflictSource); isParsed {
		entry := source.entry
		entry.Value = yamldoc.Merge(entry.Value, source.location, buildLocationNode(conflict))
		return entry
	}
	var sides [2]*yamldoc.Node
	for side, value := range conflict.Sides {
		sides[side] = newEntry("", value.Value).Value
		if value.TileName != "" {
			sides[side] = replaceValue(buildCellNode(conflict.Position, value.TileName, value.Data), nil, "at")
		}
	}
	return buildConflictItem(conflict, sides[tilemap.Ours], sides[tilemap.Theirs])
}

// replaceConflicts returns root with the list of conflicts.
func replaceConflicts(root *yamldoc.Node, conflicts []tilemap.Conflict) *yamldoc.Node {
	items := make([]yamldoc.Entry, len(conflicts))
	for i, conflict := range conflicts {
		items[i] = buildConflictEntry(conflict)
	}
	return replaceValue(root, replaceOrOmit(root.Get(conflictsKey), yamldoc.NewList(items...).SetBlockStyle()), conflictsKey)
}

// replaceValue returns the map n with value at the path keys, and adds the maps that this needs.
// A nil value removes the key.
func replaceValue(n, value *yamldoc.Node, keys ...string) *yamldoc.Node {
	if len(keys) > 1 {
		value = replaceValue(n.Get(keys[0]), value, keys[1:]...)
	}
	if n.Get(keys[0]) == value {
		return n
	}
	if !n.Is(yamldoc.Map) {
		n = nil
	}
	entries := slices.Clone(n.Entries())
	if index := slices.IndexFunc(entries, func(entry yamldoc.Entry) bool { return entry.Name() == keys[0] }); index >= 0 {
		entries[index].Value = value
	} else {
		entries = append(entries, yamldoc.NewEntry(keys[0], value))
	}
	return n.WithEntries(yamldoc.NewMap(entries...))
}

// ListConflicts returns the unresolved conflicts of the map, the tileset or the manifest at name.
// It does not parse a file that cannot have any.
func (p *Pack) ListConflicts(name string) ([]tilemap.Conflict, error) {
	text, err := p.ReadText(name)
	if err != nil || !strings.Contains(text, conflictsKey) {
		return nil, err
	}
	doc, err := yamldoc.Parse(p.DisplayPath(name), text, isGridPath)
	if err != nil {
		return nil, err
	}
	var d decoder
	conflicts := d.readConflicts(doc.Root)
	return conflicts, d.Err
}
