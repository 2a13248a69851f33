package diagnostics

import (
	"slices"

	"tilery/editor/workspace"
	"tilery/game"
	"tilery/game/check"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// State says whether a [Report] has results.
type State uint8

const (
	// Unchecked means that the map has not been checked yet.
	Unchecked State = iota
	// Checked means that the report has results, which later edits may have made stale.
	Checked
	// Paused means that the map has changed, and is too large to be checked without a request.
	Paused
)

// Report is the result of checking one map.
type Report struct {
	State    State
	Findings []check.Finding
	// Overlay is what the ruleset draws over the map. It may be nil.
	Overlay  *game.Overlay
	revision int
}

// ListMessagesAt returns the messages of the findings for the cell at position in the map at mapPath.
func (r Report) ListMessagesAt(mapPath string, position tilemap.Point) []string {
	var messages []string
	for _, finding := range r.Findings {
		if finding.Cell != nil && *finding.Cell == position && finding.Path == mapPath {
			messages = append(messages, finding.Message)
		}
	}
	return messages
}

func buildReport(snapshot workspace.Snapshot) Report {
	file := snapshot.File
	checker := check.Checker{
		NewLevel:  func(entry *mapfile.File) (game.Level, error) { return snapshot.BuildLevel(entry, nil) },
		OpenFiles: snapshot.FilesByPath,
	}
	findings := checker.CheckMap(file)
	// An open map keeps its tiles when its tileset file breaks, but it could not be opened again.
	if _, err := file.Pack.DefinitionsFor(file.Path, file.Map.Info()); err != nil {
		finding := check.NewErrorFinding(err, "")
		finding.Message = "in the tileset: " + finding.Message
		findings = slices.Insert(findings, 0, finding)
	}
	return Report{State: Checked, Findings: findings, Overlay: computeOverlay(snapshot)}
}

// computeOverlay returns nil if the rules have no overlay or fail to start. The checker reports such a failure.
func computeOverlay(snapshot workspace.Snapshot) *game.Overlay {
	level, err := snapshot.BuildLevel(snapshot.File, nil)
	if err != nil {
		return nil
	}
	spec, err := game.LoadSpec(level)
	if err != nil || !spec.HasOverlay {
		return nil
	}
	g, err := game.New(level, 0)
	if err != nil {
		return nil
	}
	overlay, _ := g.BuildOverlay()
	return overlay
}
