package yamldoc

import (
	"bufio"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tilery/internal/diag"
	"tilery/internal/memorycap"
)

// The limits of a file. The YAML library allocates about 200 bytes for each
// value, so its input is checked against them before it runs.
const (
	MaxBytes             = 512 << 20
	maxBytesOutsideGrids = 64 << 20
	maxValues            = 4_400_000
	maxDepth             = 100
	// maxValuesWithTemplates bounds the estimate for a file whose templated items, which the library does
	// not parse, are included. The binder then applies maxValues to the exact count.
	maxValuesWithTemplates = 2 * maxValues
)

// weighTemplatedValues returns what valueCount values of a templated item count toward maxValues.
func weighTemplatedValues(valueCount int) int { return (2*valueCount + 2) / 3 }

func newTooLargeError(fileName string) error {
	return diag.Errorf(diag.Pos{File: fileName}, "this file is too large: the limit is %d MiB", MaxBytes>>20)
}

func newTooManyValuesError(pos diag.Pos) error {
	return diag.Errorf(pos, "this file has too many values: the limit is about %g million, excluding rows", maxValues/1e6)
}

func newTooDeepError(pos diag.Pos) error {
	return diag.Errorf(pos, "values are nested more than %d levels deep here", maxDepth)
}

// CheckFileLimits rejects a file of size bytes that clearly exceeds a limit, without loading it into
// memory. It calls open only for a very large file, and ignores read errors.
func CheckFileLimits(name string, size int64, open func() (fs.File, error)) error {
	if size < 0 || size > MaxBytes {
		return newTooLargeError(name)
	}
	if size <= 2*maxBytesOutsideGrids {
		return addFileName(name, memorycap.CheckBlock(size))
	}
	var estimate sizeEstimate
	if file, err := open(); err == nil {
		defer file.Close()
		estimate.addStream(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	}
	if err := estimate.checkLimits(name, maxValuesWithTemplates); err != nil {
		return err
	}
	return addFileName(name, memorycap.CheckBlock(size))
}

// The memory that each value takes: in the trees of the library and the binder, as plain data, and
// as its share of a templated item.
const (
	bytesPerTemplatedValue = 10
	bytesPerParsedValue    = 340
	bytesPerPlainValue     = 100
)

// checkMemory returns an error if the file called fileName cannot have neededBytes more.
func checkMemory(fileName string, neededBytes int64) error {
	return addFileName(fileName, memorycap.Check(neededBytes))
}

// locatedError is a [diag.Error] that also matches its cause.
type locatedError struct{ located, cause error }

func (e locatedError) Error() string   { return e.located.Error() }
func (e locatedError) Unwrap() []error { return []error{e.located, e.cause} }

// addFileName locates err, which may be nil, in the file called fileName.
func addFileName(fileName string, err error) error {
	if err == nil {
		return nil
	}
	return locatedError{diag.Errorf(diag.Pos{File: fileName}, "%v", err), err}
}

// countValues adds valueCount to b.valueCount, for values that the library has not parsed
// one by one, and checks the limits. pos is where they are.
func (b *binder) countValues(valueCount int, pos diag.Pos) {
	const valuesPerMemoryCheck = 100_000
	previousCount := b.valueCount
	b.valueCount += valueCount
	if b.valueCount > maxValues {
		b.reportError(newTooManyValuesError(pos))
		b.isOverLimit = true
	} else if b.valueCount/valuesPerMemoryCheck > previousCount/valuesPerMemoryCheck {
		if err := checkMemory(pos.File, int64(b.valueCount)*b.doc.bytesPerValue); err != nil {
			b.reportError(err)
			b.isOverLimit = true
		}
	}
}

// measureDepth returns the number of nesting levels below n, with aliases expanded.
func (n *Node) measureDepth() int {
	if n.anchor != nil {
		return n.anchor.depth
	}
	if n.templated != nil {
		n = n.templated.template.entry.Value
	}
	depth := 0
	for _, entry := range n.entries {
		depth = max(depth, 1+entry.Value.measureDepth())
	}
	return depth
}

// estimateTextCost converts the length of n's text to a number of values, so
// that many aliases of a long string count toward maxValues.
func (n *Node) estimateTextCost() int {
	const bytesPerValue = 32
	if n.Kind == Grid {
		return 0
	}
	return int(n.end-n.start) / bytesPerValue
}

// sizeEstimate is an upper bound on the YAML library's input.
type sizeEstimate struct{ byteCount, valueCount int }

// addText counts outline, in which blankedLineCount lines of grids are blanked out.
func (e *sizeEstimate) addText(outline string, blankedLineCount int) {
	e.byteCount += len(outline) - blankedLineCount
	hasSeenColon := false // since the last comma
	for i := range len(outline) {
		switch outline[i] {
		case ':', '?':
			e.valueCount += 2
			hasSeenColon = true
		case ',':
			if !hasSeenColon {
				e.valueCount += 2 // {a, b} has four values
			}
			hasSeenColon = false
		case '-', '#':
			e.valueCount += 2 // a block list item or a comment takes as much memory as a key and its value
		case '[', '{':
			e.valueCount++
		}
	}
}

// addStream counts the lines of text that cannot be in a grid, and stops when a limit is exceeded.
func (e *sizeEstimate) addStream(text io.Reader) {
	lines := bufio.NewReader(text)
	gridKeyIndent := -1 // of the most recent "rows:", or -1
	isInGrid, isAtLineStart := false, true
	for e.checkLimits("", maxValuesWithTemplates) == nil {
		fragment, isPartial, err := lines.ReadLine()
		line := string(fragment)
		if err != nil || strings.Contains(line, "\r") { // ReadLine does not split at a bare CR
			return
		}
		if isAtLineStart && !isBlank(line) {
			isInGrid = gridKeyIndent >= 0 && measureIndent(line) > gridKeyIndent
			if !isInGrid {
				gridKeyIndent = -1
				if isGridHeader(line) {
					gridKeyIndent = measureIndent(line)
				}
			}
		}
		isAtLineStart = !isPartial
		if !isInGrid {
			e.addText(line, 0)
		}
	}
}

func (e sizeEstimate) checkLimits(fileName string, maxValueCount int) error {
	pos := diag.Pos{File: fileName}
	if e.byteCount > maxBytesOutsideGrids {
		return diag.Errorf(pos, "this file is too large: the limit is %d MiB, excluding rows", maxBytesOutsideGrids>>20)
	}
	if e.valueCount > maxValueCount {
		return newTooManyValuesError(pos)
	}
	return nil
}
