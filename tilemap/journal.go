package tilemap

import (
	"slices"
	"unsafe"
)

// Journal is an undo log for one or more maps. The zero value is empty.
//
// An entry holds the old cells while its change is applied, and the new cells while it is
// undone. Journals must therefore be undone and redone in order, with no other change to
// their maps in between.
type Journal struct {
	edits        []edit
	droppedCount int // edits removed from the front
	bulkBytes    int
}

// Mark is a position in a journal. A new journal is at 0.
type Mark int

// edit is a journal entry. It changes one cell, unless bulk is set.
type edit struct {
	layer *Layer // for a structuralEdit, any layer of the map
	data  *Data
	bulk  bulkEdit
	index int32
	tile  ID
}

// bulkEdit is a change to many cells or to the map's structure.
type bulkEdit interface {
	// swapWithMap exchanges the edit's content with the map's. A second call undoes the first.
	swapWithMap()
	estimateBytes() int
}

func (e *edit) swapWithMap() {
	if e.bulk != nil {
		e.bulk.swapWithMap()
	} else {
		e.layer.swapCell(e)
	}
	if m := e.layer.m; m.onChange != nil {
		onChange := m.onChange
		m.onChange = nil
		onChange()
	}
}

func (e *edit) bulkBytes() int {
	if e.bulk == nil {
		return 0
	}
	return e.bulk.estimateBytes()
}

// SetJournal makes m append its later changes to j. A nil j stops the recording.
func (m *Map) SetJournal(j *Journal) { m.journal = j }

// Journal returns the journal that records the map's changes, or nil.
func (m *Map) Journal() *Journal { return m.journal }

// NotifyOnNextChange makes m call onChange once, after its next change, which may be an
// undo. It replaces any earlier function. onChange must not change a map.
func (m *Map) NotifyOnNextChange(onChange func()) { m.onChange = onChange }

// applyEdit applies and records e. Every change to a map goes through it.
func (m *Map) applyEdit(e edit) {
	e.swapWithMap()
	if j := m.journal; j != nil {
		j.edits = append(j.edits, e)
		j.bulkBytes += e.bulkBytes()
	}
}

// Mark returns the position after the latest change.
func (j *Journal) Mark() Mark { return Mark(j.droppedCount + len(j.edits)) }

// IsEmpty reports whether the journal holds no change. A write that changes
// nothing is not recorded.
func (j *Journal) IsEmpty() bool { return len(j.edits) == 0 }

// EstimateBytes returns the approximate memory use of the journal.
func (j *Journal) EstimateBytes() int { return len(j.edits)*int(unsafe.Sizeof(edit{})) + j.bulkBytes }

// Undo reverts all of the journal's changes, and keeps them for [Journal.Redo].
func (j *Journal) Undo() {
	for i := range slices.Backward(j.edits) {
		j.swapEdit(i)
	}
}

// Redo applies the changes again after [Journal.Undo].
func (j *Journal) Redo() {
	for i := range j.edits {
		j.swapEdit(i)
	}
}

// Seek undoes or redoes changes, and keeps them, so that maps that are as they were at the mark
// from become as they were at the mark to. They must return to [Journal.Mark] before any other change.
func (j *Journal) Seek(from, to Mark) {
	for ; from > to; from-- {
		j.swapEdit(int(from) - 1 - j.droppedCount)
	}
	for ; from < to; from++ {
		j.swapEdit(int(from) - j.droppedCount)
	}
}

func (j *Journal) swapEdit(i int) {
	e := &j.edits[i]
	j.bulkBytes -= e.bulkBytes()
	e.swapWithMap()
	j.bulkBytes += e.bulkBytes()
}

// Rollback reverts and removes the changes after mark.
func (j *Journal) Rollback(mark Mark) {
	keptCount := int(mark) - j.droppedCount
	for i := len(j.edits) - 1; i >= keptCount; i-- {
		e := &j.edits[i]
		j.bulkBytes -= e.bulkBytes()
		e.swapWithMap()
		*e = edit{}
	}
	j.edits = j.edits[:keptCount]
}

// DropBefore removes the changes before mark. They stay applied, and can no longer be undone.
func (j *Journal) DropBefore(mark Mark) {
	count := int(mark) - j.droppedCount
	for i := range count {
		j.bulkBytes -= j.edits[i].bulkBytes()
	}
	j.edits = slices.Delete(j.edits, 0, count)
	j.droppedCount += count
}

// VisitChanges calls visit for each change after mark. The changed cells are those of the mask
// within the rectangle. If any change is structural, such as a resize, it returns false
// without calling visit.
func (j *Journal) VisitChanges(mark Mark, visit func(*Layer, Rect, Mask)) bool {
	edits := j.edits[int(mark)-j.droppedCount:]
	for i := range edits {
		if _, ok := edits[i].bulk.(*structuralEdit); ok {
			return false
		}
	}
	for i := range edits {
		e := &edits[i]
		if bulk, ok := e.bulk.(*regionEdit); ok {
			visit(bulk.layer, bulk.region.Bounds(), bulk.region.Mask())
		} else {
			p := e.layer.m.cellPoint(e.index)
			visit(e.layer, Rect{Min: p, Max: p.Add(Pt(1, 1))}, AllCells)
		}
	}
	return true
}
