// Package exchange has what all converters share: the state of a conversion ([Job]), a map
// [Builder], safe names, and the copying of images.
//
// It knows no file format and does no file I/O. It must not import a converter, game, script or editor.
package exchange

import (
	"path/filepath"
	"strings"

	"tilery/internal/diag"
	"tilery/internal/memorycap"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// Limits of one conversion, in addition to those of a map.
const (
	MaxBytes  = 256 << 20 // per file that is read
	MaxLevels = 20_000
	MaxCells  = 16 * tilemap.MaxCells // summed over the non-empty layers of all maps
)

// Options are the user's settings for a conversion.
type Options struct {
	Margin int      // the number of empty cells around a Life pattern
	Legend []string // SYMBOL=TILE entries, for text and CSV
	Layer  string   // the single layer to write as text or CSV

	// Encoding names the character encoding of text that does not declare one; "" is UTF-8.
	Encoding string
	// CopyAbsolutePaths allows reading the files that the source names by absolute path.
	CopyAbsolutePaths bool

	// OnProgress, if not nil, receives how many of totalCount units of the current phase are done.
	// totalCount is 0 if it is unknown. An error from it stops the conversion, and no file changes.
	// Once it has returned an error, it must keep doing so.
	OnProgress func(doneCount, totalCount int) error
}

// ReportProgress calls o.OnProgress, if that is not nil.
func (o Options) ReportProgress(doneCount, totalCount int) error {
	if o.OnProgress == nil {
		return nil
	}
	return o.OnProgress(doneCount, totalCount)
}

// Job is the state of one conversion. Relative paths use slashes. Every function field may be
// nil; a Job with only Source set finds no other file.
type Job struct {
	Options
	Source     string // the path of the input file, as shown in messages
	OutputStem string // the output's file name without its extension
	MapPath    string // the path in its pack of the map that is exported, or of the one that an import creates

	// ReadSourceFile reads a file by its path from the source's directory. Converters call [Job.ReadReference] instead.
	ReadSourceFile func(path string) ([]byte, error)
	// ReadOutputFile reads a file by its path from the output directory.
	ReadOutputFile func(path string) ([]byte, error)
	// IsExternal reports whether a file that [Job.ReadSourceFile] has read is outside the source's
	// directory once symbolic links are resolved.
	IsExternal func(path string) bool
	// LoadDefinitions returns the shared definitions for a new map with the rules and tileset in info.
	// If it is nil, the built-in tileset is used.
	LoadDefinitions func(info tilemap.Info) (tilemap.Definitions, error)
	// FindPackFiles returns the files named baseName in the pack that receives an import,
	// by their paths from the output directory.
	FindPackFiles func(baseName string) []string

	Files    map[string][]byte // companion files to write, by path from the output directory
	Warnings []string

	seenWarnings       map[string]bool
	cellCount          int          // charged against MaxCells
	allocatedCellCount int64        // of all layers
	pixelCount         int          // charged against maxPixels
	builtins           mapfile.Pack // caches the built-in tilesets
}

// Pack is the result of reading one file: its maps and their credits.
type Pack struct {
	Name, Author, Credits string
	Levels                []Level
	// SharesDefinitions moves the local definitions of the maps to one tileset file, if the destination is a directory.
	SharesDefinitions bool
	// Tilesets is the part of a single map's local definitions that comes from tileset files, which
	// other maps may use too. If the destination is a pack or is in one, it moves to the pack's tileset.
	Tilesets tilemap.Definitions
}

// Level is a map and its file name in the pack.
type Level struct {
	File string
	Map  *tilemap.Map
}

// NewSingleLevelPack returns a pack whose only level is m.
func NewSingleLevelPack(m *tilemap.Map) *Pack {
	name := m.Info().Name
	return &Pack{Name: name, Levels: []Level{{File: MakeSlug(name, "map") + ".yaml", Map: m}}}
}

// SourceStem returns the source's file name without its extension.
func (j *Job) SourceStem() string {
	return strings.TrimSuffix(filepath.Base(j.Source), filepath.Ext(j.Source))
}

// CompanionName returns the name of a companion file: the output's stem followed by suffix. Characters
// that would make a reference to it absolute or hidden are replaced or removed.
func (j *Job) CompanionName(suffix string) string {
	stem := strings.TrimLeft(diag.SanitizeLine(j.OutputStem), ".")
	return strings.NewReplacer(":", "_", `\`, "_").Replace(stem) + suffix
}

// LocateImage returns the path of the image of sheet from the directory of [Job.MapPath].
func (j *Job) LocateImage(sheet *tilemap.Sheet) string {
	return mapfile.RelocateSheet(sheet, j.MapPath).ImagePath
}

// CheckCellLimit returns an error if cellCount exceeds [MaxCells]. A reader that knows its
// total size calls it before it allocates anything.
func (j *Job) CheckCellLimit(cellCount int) error {
	if cellCount > MaxCells {
		return j.Errorf(0, "the input is too large: one import can fill %d million cells, over all layers and levels", MaxCells/1_000_000)
	}
	return nil
}

// CheckMemory returns an error if the conversion cannot have neededBytes more.
func (j *Job) CheckMemory(neededBytes int64) error {
	if err := memorycap.Check(neededBytes); err != nil {
		return j.Errorf(0, "%v", err)
	}
	return nil
}

// Errorf returns an error located at line of the source, or at the whole file if line is 0.
func (j *Job) Errorf(line int, format string, args ...any) error {
	return diag.Errorf(diag.Pos{File: j.Source, Line: line}, format, args...)
}

// AddFile schedules data to be written to path, which is relative to the output directory.
func (j *Job) AddFile(path string, data []byte) {
	if j.Files == nil {
		j.Files = map[string][]byte{}
	}
	j.Files[path] = data
}
