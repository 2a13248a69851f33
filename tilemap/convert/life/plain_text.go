package life

import (
	"errors"
	"strconv"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// parsePlainText reads the formats without run lengths: rows of . and O or * (.cells), blocks
// of such rows that #P positions (Life 1.05), and coordinates of live cells (Life 1.06).
func (p *pattern) parsePlainText(job *exchange.Job, text string) error {
	lineNumber := 0
	var rowStart tilemap.Point
	for line := range strings.Lines(text) {
		lineNumber++
		line = strings.TrimSpace(line)
		var err error
		switch {
		case strings.HasPrefix(line, "!"):
			p.parseCellsComment(strings.TrimSpace(line[1:]))
		case strings.HasPrefix(line, "#P") && metadataPattern.MatchString(line):
			rowStart, err = parseBlockPosition(line[len("#P"):])
		case strings.HasPrefix(line, "#"):
			p.parseHashLine(line, lineNumber)
		case strings.Trim(line, ".Oo*") == "":
			err = p.addRow(rowStart, line)
			rowStart.Y++
		default:
			position, ok := parsePoint(line)
			if !ok {
				return job.Errorf(lineNumber, "this line is not part of a Life pattern: RLE is written with b, o and $, and plain text with . and O")
			}
			err = p.addLiveRun(position, 1)
		}
		if err != nil {
			return job.Errorf(lineNumber, "%v", err)
		}
	}
	if p.liveCellCount == 0 {
		return job.Errorf(0, "the file has no Life pattern")
	}
	return nil
}

// parseCellsComment reads the text of a line that starts with !.
func (p *pattern) parseCellsComment(text string) {
	key, value, _ := strings.Cut(text, ":")
	switch {
	case strings.EqualFold(key, "name") && p.name == "":
		p.name = strings.TrimSpace(value)
	case strings.EqualFold(key, "author") && p.author == "":
		p.author = strings.TrimSpace(value)
	default:
		p.comments = append(p.comments, text)
	}
}

func (p *pattern) addRow(start tilemap.Point, row string) error {
	for x := range len(row) {
		if row[x] == '.' {
			continue
		}
		if err := p.addLiveRun(start.Add(tilemap.Pt(x, 0)), 1); err != nil {
			return err
		}
	}
	return nil
}

// parseBlockPosition reads the text after #P. Without coordinates, the block is at the origin.
func parseBlockPosition(text string) (tilemap.Point, error) {
	position, ok := parsePoint(text)
	if !ok && text != "" {
		return position, errors.New("#P needs both coordinates of its block, as in `#P -1 4`, or none")
	}
	return position, nil
}

func parsePoint(text string) (tilemap.Point, bool) {
	fields := strings.Fields(text)
	if len(fields) != 2 {
		return tilemap.Point{}, false
	}
	x, xErr := strconv.ParseInt(fields[0], 10, 32)
	y, yErr := strconv.ParseInt(fields[1], 10, 32)
	return tilemap.Pt(int(x), int(y)), xErr == nil && yErr == nil
}
