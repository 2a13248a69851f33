// Package life reads patterns of Conway's Life and other B/S rules as maps for the life
// ruleset. The formats are RLE, plain text (.cells), Life 1.05 and Life 1.06.
// It may not import convert, and reads no file.
package life

import (
	"regexp"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

var (
	// metadataPattern matches the # lines that give a file's format or a pattern's position.
	metadataPattern = regexp.MustCompile(`^#(CXRLE|Life 1\.0|[PR][-+\d\s]*$)`)
	// taggedLinePattern captures the one-letter tag and the text of a # line.
	taggedLinePattern = regexp.MustCompile(`^#([NOrRCcD]?)\s*(.*)$`)
)

// pattern is the content of a file, in any of the formats.
type pattern struct {
	name, author   string
	comments       []string
	rule           string
	ruleLineNumber int
	bounds         tilemap.Rect
	liveCellCount  int
	visitLiveCell  func(tilemap.Point) // may be nil
}

// Read returns the pattern in text, with job.Margin empty cells around it. It parses text
// twice, for the size and then for the cells, so that it stores no list of cells.
func Read(job *exchange.Job, text string) (*exchange.Pack, error) {
	parse := (*pattern).parsePlainText
	if isRLE(text) {
		parse = (*pattern).parseRLE
	}
	p := &pattern{}
	if err := parse(p, job, text); err != nil {
		return nil, err
	}
	rule, err := p.normalizeRule(job)
	if err != nil {
		return nil, err
	}
	frame := p.bounds.Inset(-exchange.FloorToInt(float64(job.Margin)))
	builder, err := job.NewBuilder(tilemap.Pt(max(frame.Dx(), 1), max(frame.Dy(), 1)), "life", "life")
	if err != nil {
		return nil, err
	}
	builder.Info.Name = exchange.MakeLabel(p.name, builder.Info.Name)
	builder.Info.Author = p.author
	builder.Info.Credits = strings.TrimSpace(strings.Join(p.comments, "\n"))
	builder.Info.Params = map[string]any{"rule": rule}

	mobLayer, cellID := builder.EnsureLayer(tilemap.Mob), builder.TileID("cell")
	secondPass := &pattern{visitLiveCell: func(position tilemap.Point) { mobLayer.Set(position.Sub(frame.Min), cellID) }}
	if err := parse(secondPass, job, text); err != nil {
		return nil, err
	}
	m, err := builder.BuildMap()
	if err != nil {
		return nil, err
	}
	return exchange.NewSingleLevelPack(m), nil
}

// addLiveRun adds length live cells, from start to the right. It fails if the pattern
// then exceeds the size of a map.
func (p *pattern) addLiveRun(start tilemap.Point, length int) error {
	for x := 0; p.visitLiveCell != nil && x < length; x++ {
		p.visitLiveCell(start.Add(tilemap.Pt(x, 0)))
	}
	p.liveCellCount += length
	p.bounds = p.bounds.Union(tilemap.Rect{Min: start, Max: start.Add(tilemap.Pt(length, 1))})
	return tilemap.CheckSize(p.bounds.Size())
}

// parseHashLine reads a line that starts with #. One that gives no name, author, rule or
// metadata is a comment.
func (p *pattern) parseHashLine(line string, lineNumber int) {
	if metadataPattern.MatchString(line) {
		return
	}
	match := taggedLinePattern.FindStringSubmatch(line)
	tag, text := match[1], match[2]
	isRule := (tag == "r" || tag == "R") && isRuleText(text)
	switch {
	case tag == "N" && p.name == "":
		p.name = text
	case tag == "O" && p.author == "":
		p.author = text
	case isRule && p.rule == "":
		p.rule, p.ruleLineNumber = text, lineNumber
	case tag == "r" || tag == "R":
		p.comments = append(p.comments, line[1:])
	default:
		p.comments = append(p.comments, text)
	}
}
