package script

import (
	"tilery/script/sandbox"
	"tilery/tilemap"
)

// No charge may depend on which implicit tiles have an ID. That differs between a game and
// its replay, and a turn that is within its budget in one must be so in the other.

// The limits on one turn, or on one run of a tool.
const (
	stepsPerCell        = 400 // in addition to sandbox.DefaultBudget
	baseJournalBytes    = 48 << 20
	journalBytesPerCell = 96
	// Each cell beyond maxFullQuotaCells adds an eighth of stepsPerCell, and no journal bytes.
	maxFullQuotaCells  = 1024 * 1024
	maxCellDataBytes   = 128 << 20 // of new names, properties and scripts
	maxPendingTriggers = 1 << 19
	maxMapBytes        = 256 << 20 // of all maps of a game, at a resize or at the first write to a layer
	maxPaintedMapBytes = 512 << 20 // the same, at any other write
)

const bytesPerLayerCell = 2

// progressTrackingThreshold is the step count up to which progress is not
// tracked, so that an ordinary turn does not pay for it.
const progressTrackingThreshold = 1 << 20

// quota holds the limits and the usage of the running turn or tool.
type quota struct {
	cellCount       int // the map size that the limits allow for
	maxJournalBytes int
	cellDataBytes   int          // by which the cells' data has grown
	compactedMark   tilemap.Mark // the journal is compacted up to here

	remainingCredit int64                    // steps that may still be credited as progress
	lastCell        tilemap.Point            // the latest cell that an API call took or returned
	coveredAreas    map[uint64]*tilemap.Rect // for each call site, the bounds of its cells
}

// resetQuota starts the limits of a turn or a tool.
func (h *host) resetQuota() {
	h.quota = quota{maxJournalBytes: baseJournalBytes}
	h.isInPredicate = false
	h.ResetBudget(sandbox.DefaultBudget)
	if h.turn == nil {
		return
	}
	if journal := h.turn.Map().Journal(); journal != nil {
		h.quota.maxJournalBytes += journal.EstimateBytes()
		h.quota.compactedMark = journal.Mark()
	}
	h.extendQuotaForMap()
}

func (h *host) extendQuotaForMap() {
	size := h.turn.Map().Size()
	h.extendQuota(size.X * size.Y)
}

// extendQuota raises the limits to those for a map of cellCount cells.
func (h *host) extendQuota(cellCount int) {
	quota := &h.quota
	if cellCount <= quota.cellCount {
		return
	}
	fullRateCells := min(cellCount, maxFullQuotaCells) - min(quota.cellCount, maxFullQuotaCells)
	reducedRateCells := cellCount - quota.cellCount - fullRateCells
	stepCount := stepsPerCell * int64(fullRateCells+reducedRateCells/8)
	h.ExtendBudget(stepCount)
	quota.cellCount = cellCount
	quota.maxJournalBytes += journalBytesPerCell * fullRateCells
	quota.remainingCredit += stepCount
}

// trackProgress credits the progress of the API call that began at startStep.
//
// With the budget of a large map, an infinite loop would run for half a minute.
// A useful script differs from such a loop in that it keeps reaching new call
// sites, or new cells from the same call site. Only those steps are exempt from
// the sandbox's limit on steps without progress.
func (h *host) trackProgress(startStep int64) {
	if h.StepCount() > progressTrackingThreshold {
		h.applyProgressCredit(startStep)
	}
}

// applyProgressCredit is separate so that trackProgress can be inlined.
func (h *host) applyProgressCredit(startStep int64) {
	credit := min(h.computeProgressCredit(startStep), h.quota.remainingCredit)
	h.quota.remainingCredit -= h.CreditProgress(credit)
}

// trackCell is trackProgress for a cell that is passed to the script.
func (h *host) trackCell(cell tilemap.Point) {
	h.quota.lastCell = cell
	h.trackProgress(h.StepCount())
}

// computeProgressCredit returns the steps since startStep for a new call site.
// Otherwise it returns stepsPerCell for each cell that the site's area gains.
func (h *host) computeProgressCredit(startStep int64) int64 {
	const maxCallSites = 4096
	quota := &h.quota
	callSite := h.HashCallSite()
	cell := quota.lastCell
	cellRect := tilemap.RectOf(cell, cell)
	area := quota.coveredAreas[callSite]
	switch {
	case area == nil && len(quota.coveredAreas) < maxCallSites:
		if quota.coveredAreas == nil {
			quota.coveredAreas = map[uint64]*tilemap.Rect{}
		}
		quota.coveredAreas[callSite] = new(cellRect.Intersect(h.turn.Map().Bounds()))
		return h.StepCount() - startStep
	case area == nil || cell.In(*area) || !h.turn.Map().Contains(cell):
		return 0
	}
	previousCellCount := area.Dx() * area.Dy()
	*area = area.Union(cellRect)
	return stepsPerCell * int64(area.Dx()*area.Dy()-previousCellCount)
}

// checkMapWrite must precede a write to the current map, and returns that map. It
// raises an error if the write is not allowed.
func (h *host) checkMapWrite() *tilemap.Map {
	if h.isInPredicate {
		h.raisef("a function that tests cells cannot change the map")
	}
	tileMap := h.turn.Map()
	journal := tileMap.Journal()
	if journal != nil && journal.Mark() > h.quota.compactedMark+compactionInterval {
		if compactJournal(journal, h.quota.compactedMark) {
			h.turn.MergeFramesAfter(h.quota.compactedMark)
		}
		h.quota.compactedMark = journal.Mark()
	}
	if journal != nil && journal.EstimateBytes() > h.quota.maxJournalBytes || h.turn.PendingTriggerCount() > maxPendingTriggers {
		h.raisef("the script has changed too many cells in one run; look for a loop that never ends")
	}
	h.ChargeSteps(4)
	return tileMap
}

// checkLayerWrite is checkMapWrite for a write to layer, which may allocate it.
func (h *host) checkLayerWrite(layer *tilemap.Layer) {
	tileMap := h.checkMapWrite()
	size := tileMap.Size()
	switch {
	case layer.IsEmpty():
		h.checkMapMemory(tileMap, size, 1, maxMapBytes)
	case size.X*size.Y > maxPaintedMapBytes/bytesPerLayerCell/tilemap.MaxLayers:
		h.checkMapMemory(tileMap, size, 0, maxPaintedMapBytes)
	}
}

// checkMapMemory raises an error if the game's maps could exceed maxBytes once
// tileMap has the given size and addedLayerCount more full layers.
func (h *host) checkMapMemory(tileMap *tilemap.Map, size tilemap.Point, addedLayerCount, maxBytes int) {
	const bytesPerRow = 100 // what a whole-board call needs, however short the row is
	layerCount := addedLayerCount
	totalBytes := bytesPerLayerCell*addedLayerCount*size.X*size.Y + h.turn.OtherMapBytes()
	for _, layer := range tileMap.Layers() {
		if !layer.IsEmpty() {
			layerCount++
			totalBytes += layer.EstimateMaxBytes(size)
		}
	}
	if totalBytes > maxBytes || size.Y > max(tileMap.Size().Y, maxMapBytes/bytesPerRow) {
		h.raisef("with %d painted layers of %d by %d, the game's maps would take over %d MB", layerCount, size.X, size.Y, maxBytes>>20)
	}
}

// addCellDataBytes counts byteCount more bytes of names, properties and scripts.
// byteCount is negative for removed data.
func (h *host) addCellDataBytes(byteCount int) {
	h.turn.AddRetainedBytes(max(byteCount, 0))
	h.quota.cellDataBytes += byteCount
	if h.quota.cellDataBytes > maxCellDataBytes {
		h.raisef("the script has added over %d MB of properties in one run; "+
			"store a value that every cell has as tiles on a separate layer", maxCellDataBytes>>20)
	}
}
