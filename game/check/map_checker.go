package check

import (
	"fmt"
	"slices"

	"tilery/game"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// maxFindings limits the findings of one map.
const maxFindings = 200

// mapChecker is the state of the check of one map.
type mapChecker struct {
	*Checker
	file      *mapfile.File
	m         *tilemap.Map  // file's
	entryFile *mapfile.File // the map on which games that reach file start, and whose rules apply
	rules     game.Rules    // nil if they do not load
	code      codeAnalysis
	findings  []Finding

	unusedPropCandidates []cellProp                 // see checkUnusedProps
	readerTiles          map[string][]*tilemap.Tile // see listReaderTiles; nil until it is needed
}

func newMapChecker(checker *Checker, file *mapfile.File) *mapChecker {
	return &mapChecker{Checker: checker, file: file, m: file.Map}
}

func (c *mapChecker) checkAll() []Finding {
	c.checkConflicts()
	for _, warning := range slices.Concat(c.file.Warnings, c.file.UnknownKeys) {
		c.reportError(warning)
	}
	c.entryFile = c.findEntryMap()
	level, err := c.NewLevel(c.entryFile)
	if err == nil {
		c.rules, err = game.LoadRules(level)
	}
	if err != nil {
		c.reportError(err)
	}
	c.checkScripts()
	c.checkCells()
	c.checkArt()
	c.checkMusic()
	c.checkSoundsInTexts()
	if c.file.Pack.Standalone { // otherwise they are checked with pack.yaml
		c.findings = append(c.findings, checkEffectFiles(c.file.Pack)...)
	}
	if c.rules != nil {
		c.checkUnusedProps()
		if c.checkStart(level) {
			c.checkReachability()
		}
	}
	if c.isFull() {
		c.findings = c.findings[:maxFindings]
		c.reportMap(fmt.Sprintf("this map has more problems than the %d that are listed", maxFindings))
	}
	slices.SortStableFunc(c.findings, compareFindings)
	return slices.CompactFunc(c.findings, func(a, b Finding) bool { return a.String() == b.String() })
}

// isFull reports whether further findings would be dropped.
func (c *mapChecker) isFull() bool { return len(c.findings) > maxFindings }

// mapPos is the position of a finding about the whole map. Every map file has the key size.
func mapPos(file *mapfile.File) Pos { return file.Pos("size") }

func (c *mapChecker) reportMap(message string) {
	c.findings = append(c.findings, Finding{Pos: mapPos(c.file), Message: message, Path: c.file.Path})
}

func (c *mapChecker) reportError(err error) {
	finding := convertError(err, mapPos(c.file))
	finding.Path = c.file.Path
	c.findings = append(c.findings, finding)
}

func (c *mapChecker) reportCell(layer *tilemap.Layer, at tilemap.Point, format string, args ...any) {
	if !c.isFull() {
		c.findings = append(c.findings, c.newCellFinding(layer, at, format, args...))
	}
}

func (c *mapChecker) newCellFinding(layer *tilemap.Layer, at tilemap.Point, format string, args ...any) Finding {
	return Finding{Pos: c.file.CellPos(layer, at), Message: fmt.Sprintf(format, args...), Path: c.file.Path, Cell: &at, Layer: layer.Name()}
}
