// Package sokoban reads XSB, SOK and SLC collections as maps for the sokoban ruleset, and
// writes SOK. It may not import convert, and reads and writes no file.
package sokoban

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// gameName names the rules, the tileset and the key under `foreign:`.
const gameName = "sokoban"

// maxLineCount bounds the memory that a file of very short lines can take.
const maxLineCount = 4_000_000

// The keys under `foreign.sokoban`, which hold text for a later export.
const (
	notesKey        = "notes"
	headingKey      = "heading"
	fileCommentsKey = "file_comments" // only in the first level
)

// collection is the content of a file, in either syntax.
type collection struct {
	name, author, credits string
	fileComments          string // the "::" lines above the first puzzle, which players are not shown
	puzzles               []*puzzle
}

// puzzle is a board and the text that belongs to it.
type puzzle struct {
	lineNumber    int
	boardLines    []string // possibly run-length encoded
	endsFile      bool     // no text follows the board
	title, author string
	heading       string // a title line that a "Title:" property overrides
	notes         string
}

// ContainsPuzzle reports whether text, which may be any grid, starts with Sokoban puzzles.
func ContainsPuzzle(text string) bool {
	const maxByteCount, maxPuzzleCount = 2 << 20, 5
	puzzles, _ := splitBoards(text[:min(len(text), maxByteCount)], maxPuzzleCount)
	return slices.ContainsFunc(puzzles, func(p *puzzle) bool {
		rows, _ := expandRows(p.boardLines)
		boxCount := countSymbols(rows, boxSymbols)
		return countSymbols(rows, playerSymbols) == 1 && boxCount > 0 && boxCount == countSymbols(rows, goalSymbols)
	})
}

// Read returns the puzzles of an XSB or SOK collection, in order.
func Read(job *exchange.Job, text string) (*exchange.Pack, error) {
	if strings.Count(text, "\n") > maxLineCount {
		return nil, job.Errorf(0, "a collection can have at most %d lines; split the file", maxLineCount)
	}
	puzzles, sections := splitBoards(text, exchange.MaxLevels+1)
	if len(puzzles) == 0 {
		return nil, job.Errorf(0, "the file has no Sokoban board, whose rows consist of # @ + $ * . and spaces")
	}
	return buildPack(job, assignText(puzzles, sections))
}

func buildPack(job *exchange.Job, c *collection) (*exchange.Pack, error) {
	if err := checkLimits(job, c.puzzles); err != nil {
		return nil, err
	}
	pack := &exchange.Pack{Name: cmp.Or(c.name, job.SourceStem()), Author: c.author, Credits: c.credits}
	digitCount := max(len(strconv.Itoa(len(c.puzzles))), 2)
	fileComments := c.fileComments
	for i, p := range c.puzzles {
		m, err := p.buildLevel(job, i+1, fileComments)
		if err != nil {
			return nil, err
		}
		fileComments = ""
		pack.Levels = append(pack.Levels, exchange.Level{File: fmt.Sprintf("%0*d.yaml", digitCount, i+1), Map: m})
	}
	return pack, nil
}

// checkLimits rejects puzzles that are too many or too large in total, before any is built.
func checkLimits(job *exchange.Job, puzzles []*puzzle) error {
	if len(puzzles) > exchange.MaxLevels {
		return newLevelLimitError(job)
	}
	const layerCount = 3
	cellCount := 0
	for _, p := range puzzles {
		rows, _ := expandRows(p.boardLines) // buildLevel reports the error
		size := measureRows(rows)
		cellCount += layerCount * min(size.X*size.Y, tilemap.MaxCells)
		if err := job.CheckCellLimit(cellCount); err != nil {
			return err
		}
	}
	return nil
}

func newLevelLimitError(job *exchange.Job) error {
	return job.Errorf(0, "one import can have at most %d levels; split the file", exchange.MaxLevels)
}

// buildLevel validates the puzzle and returns its map. levelNumber counts from 1.
func (p *puzzle) buildLevel(job *exchange.Job, levelNumber int, fileComments string) (*tilemap.Map, error) {
	rows, err := expandRows(p.boardLines)
	if err != nil {
		return nil, job.Errorf(p.lineNumber, "%v", err)
	}
	if playerCount := countSymbols(rows, playerSymbols); playerCount != 1 {
		return nil, job.Errorf(p.lineNumber, "the board that starts here has %d players, and needs one (@ or +); "+
			"it may be truncated, or split by a row with an invalid character", playerCount)
	}
	boxCount, goalCount := countSymbols(rows, boxSymbols), countSymbols(rows, goalSymbols)
	if boxCount != goalCount {
		job.Warnf("level %d, on line %d, has %d boxes and %d goals", levelNumber, p.lineNumber, boxCount, goalCount)
	}
	m, err := buildMap(job, rows, p.describeLevel(levelNumber, fileComments))
	if err != nil {
		return nil, err
	}
	gap, hasGap := findWallGap(m)
	if hasGap && p.endsFile && gap.Y == m.Size().Y-1 {
		return nil, job.Errorf(p.lineNumber, "the board that starts here has no wall at its bottom, so the file is truncated")
	}
	if hasGap {
		job.Warnf("level %d, on line %d, has a gap in its wall at %d,%d", levelNumber, p.lineNumber, gap.X, gap.Y)
	}
	return m, nil
}

// describeLevel returns the name, author and foreign data of the puzzle's map.
func (p *puzzle) describeLevel(levelNumber int, fileComments string) tilemap.Info {
	defaultName := strconv.Itoa(levelNumber)
	info := tilemap.Info{Name: exchange.MakeLabel(p.title, defaultName), Author: p.author}
	notes := p.notes
	if p.title != "" && info.Name != p.title { // the name is shortened or sanitized
		notes = strings.TrimSpace("Title: " + p.title + "\n" + notes)
	}
	foreign := exchange.Record{}
	if p.heading != "" && p.heading != defaultName && p.heading != info.Name {
		foreign[headingKey] = p.heading
	}
	if notes != "" {
		foreign[notesKey] = notes
	}
	if fileComments != "" {
		foreign[fileCommentsKey] = fileComments
	}
	if len(foreign) > 0 {
		info.Foreign = foreign.ToForeign(gameName)
	}
	return info
}
