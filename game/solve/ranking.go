package solve

import (
	"math/bits"
	"math/rand/v2"

	"tilery/game"
	"tilery/tilemap"
)

// atomTableBits is the base 2 logarithm of the number of counters of a ranker.
const atomTableBits = 21

// placement is where a candidate goes in one view.
type placement struct {
	features   features
	priorities [orderCount]uint32 // within the queue of features
	// viewPriority is its priority among all candidates of the view. It is used only
	// without a hook for features, whose scores are a better guide than novelty.
	viewPriority    uint32
	hasViewPriority bool
}

// ranking is where a candidate goes in each view.
type ranking struct {
	viewCount  int
	placements [maxViews]placement
}

// ranker decides where each new position is queued. It belongs to one worker.
type ranker struct {
	// atomCounts holds how often each atom has occurred in each queue. Atoms
	// whose hashes collide share a counter, which only makes them look less novel.
	atomCounts   []uint8
	stages       map[uint64]int   // see getStage
	layoutCounts map[uint64]uint8 // see isLayoutRare
	random       rand.PCG

	allAtoms, traitAtoms []uint64 // buffers
}

func newRanker(seed uint64) ranker {
	return ranker{atomCounts: make([]uint8, 1<<atomTableBits), stages: map[uint64]int{}, layoutCounts: map[uint64]uint8{}, random: *rand.NewPCG(seed, 0)}
}

// rankPosition returns the ranking of child, which must be the current position of e. It sets the estimate
// of child if there is no hook for it. walkArea is nil unless a macro with a walk led to the position.
func (r *ranker) rankPosition(e *expander, child *candidate, walkArea *tilemap.Region) (ranking, error) {
	progress, err := measureProgress(e, child)
	var result ranking
	addView := func(ownScore int, kind uint64, atoms []uint64) {
		viewFeatures := features{scores: progress, kind: kind + uint64(result.viewCount)}
		viewFeatures.scores[maxScores-1] = int32(ownScore)
		result.placements[result.viewCount] = r.placeCandidate(child, viewFeatures, atoms)
		result.placements[result.viewCount].hasViewPriority = e.guide.ListFeatures == nil
		result.viewCount++
	}
	r.allAtoms = child.snapshot.AppendAtoms(r.allAtoms[:0])
	if walkArea != nil {
		// Where the player walks between the steps, it is good to have few separate areas, and to be in a large one.
		const cellsPerScore = 8
		otherAreaCount := 0
		for range game.IterateWalkAreas(e.game.Map(), walkArea) {
			otherAreaCount++
		}
		addView(-otherAreaCount, 0, r.allAtoms)
		addView(walkArea.Len()/cellsPerScore, 0, r.allAtoms)
		return result, err
	}
	traits := e.explorer.ComputeTraits(&child.snapshot, r.traitAtoms)
	r.traitAtoms = traits.Atoms
	const mapEntryBytes = 40
	previousEntryCount := len(r.stages) + len(r.layoutCounts)
	defer func() { e.byteCount += mapEntryBytes * (len(r.stages) + len(r.layoutCounts) - previousEntryCount) }()
	stageKey := traits.TileCounts + uint64(traits.StateLength)
	child.stage = r.getStage(stageKey, child.stage)
	addView(child.stage+traits.JoinCount/2, stageKey, r.allAtoms)
	if traits.Layout == 0 || r.isLayoutRare(traits.Layout) {
		addView(child.stage+traits.JoinCount/2, stageKey, r.traitAtoms)
		r.traitAtoms = appendPairs(r.traitAtoms)
		addView(child.stage, traits.StackCounts, r.traitAtoms)
	}
	return result, err
}

// getStage returns the stage of the positions that have key. That is one more than
// the stage from which the first of them was reached, so it grows as a story goes on.
func (r *ranker) getStage(key uint64, parentStage int) int {
	if r.stages[key] == 0 {
		r.stages[key] = parentStage + 1
	}
	return r.stages[key]
}

// appendPairs appends an atom for each pair of atoms, unless they are too many.
func appendPairs(atoms []uint64) []uint64 {
	const maxPairedAtoms = 24
	if len(atoms) > maxPairedAtoms {
		return atoms
	}
	for i, atom := range atoms {
		mixed := tilemap.Hash{}.MixUint64(atom).Lo
		for _, earlier := range atoms[:i] {
			atoms = append(atoms, mixed+earlier)
		}
	}
	return atoms
}

// isLayoutRare counts a position with the given [game.Traits.Layout], and reports whether few had it before.
// The rest differ from those only in where an enemy is, and are left to the first view.
func (r *ranker) isLayoutRare(layout uint64) bool {
	const maxRareCount = 2
	count := r.layoutCounts[layout]
	r.layoutCounts[layout] = min(count+1, maxRareCount)
	return count < maxRareCount
}

// measureProgress returns the scores of the hook or, with no hook, of the [game.GoalDistance].
func measureProgress(e *expander, child *candidate) (scores, error) {
	var goal game.GoalDistance
	if !e.isBackward && (e.guide.Estimate == nil || e.guide.ListFeatures == nil) {
		goal = e.explorer.MeasureGoalDistance()
	}
	if e.guide.Estimate == nil {
		child.estimate = uint32(goal.Distance)
	}
	progress := scores{int32(-goal.UnmetCount)}
	if e.guide.ListFeatures == nil {
		return progress, nil
	}
	hookFeatures, err := e.guide.ListFeatures()
	for i, feature := range hookFeatures {
		progress[i] = int32(min(max(feature, -maxEstimate), maxEstimate))
	}
	return progress, err
}

// placeCandidate returns the placement of child in the queue of queueFeatures.
func (r *ranker) placeCandidate(child *candidate, queueFeatures features, atoms []uint64) placement {
	const rarityShift, estimateBits, switchBits = 28, 16, 12
	staleness := int32(bits.Len8(r.countAtoms(queueFeatures, atoms)))
	tieBreak := min(child.estimate, 1<<estimateBits-1)<<switchBits | min(child.switchCount, 1<<switchBits-1)

	// Two steps of progress make up for atoms that are twice as frequent.
	progress := 2*queueFeatures.scores[0] + queueFeatures.scores[maxScores-1]
	return placement{
		features:     queueFeatures,
		priorities:   [orderCount]uint32{byEstimate: tieBreak, byNovelty: uint32(staleness)<<rarityShift | tieBreak, byChance: uint32(r.random.Uint64())},
		viewPriority: uint32(maxEstimate + 2*staleness - progress),
	}
}

// countAtoms adds atoms to the counts of a queue, and returns the lowest count that one of them had.
func (r *ranker) countAtoms(queueFeatures features, atoms []uint64) uint8 {
	salt := tilemap.Hash{Lo: queueFeatures.kind}
	for _, score := range queueFeatures.scores {
		salt = salt.MixUint64(uint64(score))
	}
	lowest := ^uint8(0)
	for _, atom := range atoms {
		const goldenRatio = 0x9e3779b97f4a7c15
		count := &r.atomCounts[(atom^salt.Lo)*goldenRatio>>(64-atomTableBits)]
		lowest = min(lowest, *count)
		*count = max(*count, *count+1) // it stops at the highest value
	}
	return lowest
}
