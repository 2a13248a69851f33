package builtin

import (
	"errors"
	"fmt"

	"tilery/editor/document"
	"tilery/editor/tools"
	"tilery/game/evolve"
	"tilery/internal/diag"
	"tilery/tilemap"
)

// evolvePreview is the pending operation that shows a candidate of :evolve until it is taken.
type evolvePreview struct {
	doc     *document.Document
	version int // of doc, which the candidates are variants of
	seed    uint64

	result evolve.Result
	isDone bool
	// shownIndex is in result.Candidates, or -1 while there is none. It follows the best
	// candidate unless the user has stepped back.
	shownIndex int
}

func newEvolvePreview(doc *document.Document, seed uint64) *evolvePreview {
	return &evolvePreview{doc: doc, version: doc.Version(), seed: seed, shownIndex: -1}
}

func (p *evolvePreview) isStale() bool { return p.doc.Version() != p.version }

func (p *evolvePreview) updateResult(result evolve.Result, isDone bool) {
	if p.shownIndex == len(p.result.Candidates)-1 {
		p.shownIndex = len(result.Candidates) - 1
	}
	p.result, p.isDone = result, isDone
}

// showPreviousCandidate steps to the next easier candidate, or from the easiest to the best.
func (p *evolvePreview) showPreviousCandidate() {
	if count := len(p.result.Candidates); count > 0 {
		p.shownIndex = (p.shownIndex + count - 1) % count
	}
}

// Info implements [tools.PendingOperation].
func (p *evolvePreview) Info(tilemap.Point) tools.PendingInfo {
	progress := diag.FormatCount(p.result.VariantCount, "variant")
	if !p.isDone {
		progress += "…"
	}
	if p.shownIndex < 0 {
		return tools.PendingInfo{Label: fmt.Sprintf("evolve, seed %d: %s", p.seed, progress), Lifetime: tools.UntilCommitted}
	}
	summary := p.result.Candidates[p.shownIndex].Summary()
	return tools.PendingInfo{
		Label:          fmt.Sprintf("%s (%d/%d), %s", summary, p.shownIndex+1, len(p.result.Candidates), progress),
		Hints:          []tools.Hint{{CommandName: "apply", Label: "take"}, {CommandName: "next", Label: "easier"}},
		HidesSelection: true,
	}
}

// ApplyPreview implements [tools.PendingOperation].
func (p *evolvePreview) ApplyPreview(*tools.Target, tilemap.Point) error {
	if p.shownIndex < 0 {
		return nil
	}
	return p.applyShownCandidate()
}

// CommitOperation implements [tools.PendingOperation].
func (p *evolvePreview) CommitOperation(*tools.Toolbox, tilemap.Point) (tools.Result, error) {
	if p.shownIndex < 0 {
		return tools.Result{}, errors.New("no harder variant has been found yet; Esc stops the search")
	}
	return tools.Result{}, p.doc.EditMap("evolve", p.applyShownCandidate)
}

// applyShownCandidate changes nothing if the map has changed, or one of the candidate's layers has been locked.
func (p *evolvePreview) applyShownCandidate() error {
	if p.isStale() {
		return errors.New("the map has changed since the search began")
	}
	candidate := p.result.Candidates[p.shownIndex]
	for _, change := range candidate.Changes {
		if err := p.doc.CheckEditable(p.doc.Map().Layer(change.Layer)); err != nil {
			return err
		}
	}
	return candidate.ApplyTo(p.doc.Map())
}
