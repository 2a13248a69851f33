package sokoban

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"tilery/tilemap/convert/exchange"
)

// slcDocument is the root element of an SLC file.
type slcDocument struct {
	XMLName     xml.Name `xml:"SokobanLevels"`
	Title       string
	Description string
	Collections []slcCollection `xml:"LevelCollection"`
	Others      []slcElement    `xml:",any"` // Email and Url, among others
}

type slcCollection struct {
	Copyright string     `xml:",attr"`
	Levels    []slcLevel `xml:"Level"`
}

type slcLevel struct {
	ID         string       `xml:"Id,attr"`
	Copyright  string       `xml:",attr"`
	Attributes []xml.Attr   `xml:",any,attr"`
	Rows       []string     `xml:"L"`
	Others     []slcElement `xml:",any"`
	lineNumber int
}

type slcElement struct {
	XMLName xml.Name
	Text    string `xml:",chardata"`
}

// UnmarshalXML records the level's line number, for errors.
func (l *slcLevel) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	type fields slcLevel // has no methods, so decoding it does not recurse
	l.lineNumber, _ = decoder.InputPos()
	return decoder.DecodeElement((*fields)(l), &start)
}

// ReadSLC returns the puzzles of an SLC collection, in order. data is the file's bytes.
func ReadSLC(job *exchange.Job, data string) (*exchange.Pack, error) {
	text, err := job.DecodeXML(job.Source, data)
	if err != nil {
		return nil, err
	}
	if strings.Count(text, "<Level")-strings.Count(text, "<LevelCollection") > exchange.MaxLevels {
		return nil, newLevelLimitError(job) // before the levels take up memory
	}
	if strings.Count(text, "<") > maxLineCount {
		return nil, job.Errorf(0, "a collection can have at most %d XML tags; split the file", maxLineCount)
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var document slcDocument
	if err := decoder.Decode(&document); err != nil {
		if syntaxErr, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, job.Errorf(syntaxErr.Line, "the XML is truncated or invalid: %s", syntaxErr.Msg)
		}
		return nil, job.Errorf(0, "the file is not an SLC collection, whose root element is SokobanLevels (%v)", err)
	}

	credits := append([]string{trimLines(document.Description)}, formatElements(document.Others)...)
	c := &collection{name: strings.TrimSpace(document.Title), credits: strings.TrimSpace(strings.Join(credits, "\n"))}
	for _, group := range document.Collections {
		groupAuthor := strings.TrimSpace(group.Copyright)
		c.author = cmp.Or(c.author, groupAuthor)
		for _, level := range group.Levels {
			p, err := level.convertToPuzzle(job)
			if err != nil {
				return nil, err
			}
			if p.author == "" && groupAuthor != c.author {
				p.author = groupAuthor
			}
			c.puzzles = append(c.puzzles, p)
		}
	}
	if len(c.puzzles) == 0 {
		return nil, job.Errorf(0, "the file has no Level element inside a LevelCollection")
	}
	return buildPack(job, c)
}

func (l *slcLevel) convertToPuzzle(job *exchange.Job) (*puzzle, error) {
	p := &puzzle{lineNumber: l.lineNumber, title: strings.TrimSpace(l.ID), author: strings.TrimSpace(l.Copyright)}
	for i, row := range l.Rows {
		row = strings.ReplaceAll(row, "\u00a0", " ")
		if invalid := strings.TrimLeft(row, boardSymbols+runLengthSymbols); invalid != "" {
			return nil, job.Errorf(l.lineNumber, "row %d of this level has the character %.1q; a row consists of # @ + $ * . and spaces", i+1, invalid)
		}
		p.boardLines = append(p.boardLines, row)
	}
	var notes []string
	for _, attribute := range l.Attributes {
		if name := attribute.Name.Local; name != "Width" && name != "Height" {
			notes = append(notes, name+": "+attribute.Value)
		}
	}
	p.notes = strings.Join(append(notes, formatElements(l.Others)...), "\n")
	return p, nil
}

// formatElements returns a "Name: text" entry for each element that has text.
func formatElements(elements []slcElement) (entries []string) {
	for _, element := range elements {
		if text := trimLines(element.Text); text != "" {
			entries = append(entries, element.XMLName.Local+": "+text)
		}
	}
	return entries
}

// trimLines removes the indentation of an element's text.
func trimLines(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.Join(lines, "\n")
}
