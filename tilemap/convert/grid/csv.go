package grid

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// csvSource is the text of a CSV file and its separator.
type csvSource struct {
	job        *exchange.Job
	text       string
	separator  rune
	hasColumns bool // the separator occurs outside quotes
}

// ReadCSV reads each field of text as a cell: a tile name, a number or a symbol.
// An empty field and -1 are empty cells.
func ReadCSV(job *exchange.Job, text string) (*exchange.Pack, error) {
	source := newCSVSource(job, text)
	size, err := source.measureGrid()
	if err != nil {
		return nil, err
	}
	r, err := newReader(job, size, csvFormatKey)
	if err != nil {
		return nil, err
	}
	y, isLastColumnUsed := 0, false
	err = source.visitRecords(func(fields []string, _ int) error {
		isRowUsed := false
		for x, field := range fields[:size.X] {
			field = strings.TrimSpace(field)
			if strings.HasPrefix(field, "'") && isFormula(field[1:]) {
				field = field[1:]
			}
			r.setCell(tilemap.Pt(x, y), field)
			isRowUsed = isRowUsed || field != ""
		}
		if !isRowUsed {
			job.Warnf("empty rows are imported as empty cells; remove them if they are only separators")
		}
		isLastColumnUsed = isLastColumnUsed || !isBlank(fields[size.X-1])
		y++
		return r.builder.Err()
	})
	if err != nil {
		return nil, err
	}
	if !isLastColumnUsed {
		job.Warnf("the last column is empty, and is imported as empty cells; if that is not intended, remove the separator that ends each row")
	}
	if r.unknownFields != nil {
		job.Warnf("these fields name no tile, so each becomes a new one; remove a title row, correct the spelling, or use --legend: %.300s",
			strings.Join(r.unknownFields, ", "))
	}
	return r.buildPack()
}

// newCSVSource takes the separator from Excel's "sep=" line. Without one, it is the comma,
// semicolon or tab that occurs most often outside quotes, where RFC 4180 makes it data.
func newCSVSource(job *exchange.Job, text string) *csvSource {
	source := &csvSource{job: job, text: text, separator: ','}
	candidates := ",;\t"
	if rest, found := strings.CutPrefix(text, "sep="); found && len(rest) > 1 && rest[1] == '\n' {
		source.text = rest[1:] // the line break stays, so that line numbers are correct
		source.separator = rune(rest[0])
		candidates = rest[:1]
	}
	maxCount := 0
	for _, candidate := range candidates {
		if count := countUnquoted(source.text, candidate); count > maxCount {
			source.separator, maxCount = candidate, count
		}
	}
	source.hasColumns = maxCount > 0
	return source
}

func countUnquoted(text string, separator rune) (count int) {
	isQuoted := false
	for part := range strings.SplitSeq(text, `"`) {
		if !isQuoted {
			count += strings.Count(part, string(separator))
		}
		isQuoted = !isQuoted
	}
	return count
}

// measureGrid returns the size of the grid, or an error if its rows differ in length.
// Some tools, Tiled among them, end every row but the last with a separator.
func (s *csvSource) measureGrid() (size tilemap.Point, err error) {
	firstFieldCount := 0
	allEndInSeparator := true // of the rows that have firstFieldCount fields
	err = s.visitRecords(func(fields []string, lineNumber int) error {
		size.Y++
		if size.Y == 1 {
			firstFieldCount, size.X = len(fields), len(fields)
		}
		endsInSeparator := isBlank(fields[len(fields)-1])
		switch {
		case len(fields) == firstFieldCount && (endsInSeparator || size.X == firstFieldCount):
			allEndInSeparator = allEndInSeparator && endsInSeparator
		case len(fields) == firstFieldCount-1 && allEndInSeparator && (!endsInSeparator || size.X < firstFieldCount):
			size.X = len(fields)
		default:
			return s.job.Errorf(lineNumber, "this row has %d cells, but the first has %d; all rows must have the same length, with no title row",
				len(fields), size.X)
		}
		if err := tilemap.CheckSize(size); err != nil {
			return s.job.Errorf(lineNumber, "%v", err)
		}
		return nil
	})
	if err == nil && size.Y == 0 {
		err = s.job.Errorf(0, "the file is empty")
	}
	return size, err
}

// visitRecords calls visit for each record, and stops at its first error. A blank line is
// skipped, except between the records of a single column, where it is an empty field.
func (s *csvSource) visitRecords(visit func(fields []string, lineNumber int) error) error {
	for line := range strings.Lines(s.text) { // before encoding/csv allocates the fields
		if strings.Count(line, string(s.separator)) > tilemap.MaxCells {
			return s.job.Errorf(0, "a row is too long: a map can have %d cells", tilemap.MaxCells)
		}
	}
	records := csv.NewReader(strings.NewReader(s.text))
	records.Comma = s.separator
	records.FieldsPerRecord = -1
	records.ReuseRecord = true
	records.TrimLeadingSpace = s.separator != '\t'
	nextLineNumber := 0 // the line after the previous record
	for {
		fields, err := records.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if parseErr, ok := errors.AsType[*csv.ParseError](err); ok {
			return diag.Errorf(diag.Pos{File: s.job.Source, Line: parseErr.Line, Column: parseErr.Column}, "%v", parseErr.Err)
		}
		if err != nil {
			return s.job.Errorf(0, "%v", err)
		}
		if s.hasColumns && len(fields) == 1 && isBlank(fields[0]) {
			continue
		}
		lineNumber, _ := records.FieldPos(0)
		for blankLine := nextLineNumber; !s.hasColumns && blankLine > 0 && blankLine < lineNumber; blankLine++ {
			if err := visit([]string{""}, blankLine); err != nil {
				return err
			}
		}
		nextLineNumber = lineNumber + strings.Count(fields[0], "\n") + 1
		if err := visit(fields, lineNumber); err != nil {
			return err
		}
	}
}

func isBlank(field string) bool { return strings.TrimSpace(field) == "" }

// isFormula reports whether a spreadsheet would evaluate field without its leading apostrophes.
func isFormula(field string) bool {
	field = strings.TrimLeft(field, "' ")
	_, err := strconv.ParseFloat(field, 64)
	return field != "" && strings.ContainsAny(field[:1], "=+-@") && err != nil
}

// WriteCSV writes each cell of m as its tile's symbol or, if it has none, its name.
func WriteCSV(job *exchange.Job, m *tilemap.Map) ([]byte, error) {
	symbolsByName, err := resolveSymbols(job, m, csvFormatKey)
	if err != nil {
		return nil, err
	}
	topTiles, err := flattenLayers(job, m, "CSV")
	if err != nil {
		return nil, err
	}
	isSingleColumn := m.Size().X == 1
	fieldsByID := []string{escapeField(symbolsByName[""], isSingleColumn)}
	for _, tile := range m.Tileset().All() {
		symbol, found := symbolsByName[tile.Name]
		if !found {
			symbol = tile.Name
		}
		fieldsByID = append(fieldsByID, escapeField(symbol, isSingleColumn))
	}
	var output bytes.Buffer
	for row := range slices.Chunk(topTiles, m.Size().X) {
		for x, id := range row {
			if x > 0 {
				output.WriteByte(',')
			}
			output.WriteString(fieldsByID[id])
		}
		output.WriteByte('\n')
	}
	return output.Bytes(), nil
}

// escapeField makes text safe for a spreadsheet. Unlike csv.Writer, it also quotes a semicolon,
// which is the separator in many locales, and an empty field that would be a blank line.
func escapeField(text string, isSingleColumn bool) string {
	text = diag.SanitizeLine(text)
	if isFormula(text) {
		text = "'" + text
	}
	if strings.ContainsAny(text, `",;`) || strings.HasPrefix(text, "sep=") || text == "" && isSingleColumn {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}
