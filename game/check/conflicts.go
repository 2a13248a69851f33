package check

import (
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// newConflictFinding returns the finding for an unresolved conflict of a merge.
func newConflictFinding(conflict tilemap.Conflict, remedy string) Finding {
	finding := Finding{Pos: conflict.Pos, Message: "merge conflict: " + mapfile.DescribeConflict(conflict) + "; " + remedy}
	if conflict.Kind == tilemap.CellConflict {
		finding.Cell, finding.Layer = &conflict.Position, conflict.LayerName
	}
	return finding
}

func (c *mapChecker) checkConflicts() {
	conflicts := c.m.Conflicts()
	for _, conflict := range conflicts[:min(len(conflicts), maxFindings+1)] {
		finding := newConflictFinding(conflict, "resolve it in the editor, or with `tilery merge --take`")
		finding.Path = c.file.Path
		c.findings = append(c.findings, finding)
	}
}

// checkFileConflicts returns a finding for each conflict in the tileset or the pack.yaml at source.
func checkFileConflicts(source mapfile.FileRef) (findings []Finding) {
	conflicts, err := source.Pack.ListConflicts(source.Path)
	if err != nil {
		return []Finding{NewErrorFinding(err, source.String())}
	}
	for _, conflict := range conflicts {
		findings = append(findings, newConflictFinding(conflict, "resolve it with `tilery merge --take`"))
	}
	return findings
}
