// Package convert imports other tools' files as maps and packs, and exports maps to
// their formats. Each format has a subpackage that works on bytes; this package selects
// the format, and reads and writes the files.
//
// It may not import game or script, so the caller adds the formats that render a game.
package convert

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/convert/grid"
	"tilery/tilemap/convert/ldtk"
	"tilery/tilemap/convert/life"
	"tilery/tilemap/convert/rexpaint"
	"tilery/tilemap/convert/sokoban"
	"tilery/tilemap/convert/tiled"
)

// These errors mean that the options are wrong, not the file.
var (
	ErrUnknownFormat     = errors.New("name one with --format")
	ErrUnsupportedOption = errors.New("only text and CSV take --legend and --layer")
	ErrInvalidOption     = errors.New("an option is missing or invalid")
)

// optionError is [ErrInvalidOption] with a specific message.
type optionError string

func (e optionError) Error() string { return string(e) }
func (e optionError) Unwrap() error { return ErrInvalidOption }

// Format is a file format. It has Read or ReadTileset if it can be imported, and Write or
// Stream if it can be exported.
type Format struct {
	Name, Title string
	Extensions  []string
	IsPack      bool // a file can hold several maps
	IsGrid      bool // it accepts the Legend and Layer options
	ReadsBytes  bool // Read takes the file's bytes, not decoded text
	Read        func(job *exchange.Job, data string) (*exchange.Pack, error)
	// ReadTileset takes the bytes of a file that holds tiles and no map. The image paths of
	// its result start from the output directory.
	ReadTileset func(job *exchange.Job, data string) (tilemap.Definitions, error)
	Write       func(job *exchange.Job, level Level) ([]byte, error)
	// Stream replaces Write for a single output file that may be too large for memory.
	Stream func(job *exchange.Job, level Level, output io.Writer) error
}

// IsTileset reports whether an import of the format gives a tileset, instead of maps.
func (f Format) IsTileset() bool { return f.ReadTileset != nil || f.Name == sheetFormatName }

// Parse calls Read with data, the bytes of job.Source, decoded as the format requires.
func (f Format) Parse(job *exchange.Job, data string) (*exchange.Pack, error) {
	if f.ReadsBytes {
		return f.Read(job, data)
	}
	text, err := job.DecodeText(job.Source, data)
	if err != nil {
		return nil, err
	}
	return f.Read(job, text)
}

// FormatTable is a list of formats.
type FormatTable []Format

// Formats returns the formats that do not need a running game.
func Formats() FormatTable {
	return FormatTable{
		{Name: "tmx", Title: "Tiled, as XML", Extensions: []string{".tmx"}, ReadsBytes: true, Read: tiled.Read, Write: adaptMapWriter(tiled.WriteTMX)},
		{Name: "ldtk", Title: "LDtk project", Extensions: []string{".ldtk"}, IsPack: true, Read: ldtk.Read},
		{Name: "tmj", Title: "Tiled, as JSON", Extensions: []string{".tmj"}, ReadsBytes: true, Read: tiled.Read, Write: adaptMapWriter(tiled.WriteTMJ)},
		{Name: "tsx", Title: "Tiled tileset, as XML", Extensions: []string{".tsx"}, ReadTileset: tiled.ReadTileset},
		{Name: "tsj", Title: "Tiled tileset, as JSON", Extensions: []string{".tsj"}, ReadTileset: tiled.ReadTileset},
		{Name: sheetFormatName, Title: "An image of tiles, as a tileset", Extensions: []string{".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp", ".ase", ".aseprite"}},
		{Name: "xp", Title: "REXPaint", Extensions: []string{".xp"}, ReadsBytes: true, Read: rexpaint.Read, Write: adaptMapWriter(rexpaint.Write)},
		{Name: "sokoban", Title: "Sokoban collection", Extensions: []string{".xsb", ".sok"}, IsPack: true, Read: sokoban.Read, Write: writeSokoban},
		{Name: "slc", Title: "Sokoban collection, as XML", Extensions: []string{".slc"}, IsPack: true, ReadsBytes: true, Read: sokoban.ReadSLC},
		{Name: "life", Title: "Life pattern", Extensions: []string{".rle", ".cells", ".lif", ".life"}, Read: life.Read},
		{Name: "text", Title: "One character per cell", Extensions: []string{".txt"}, IsGrid: true, Read: grid.ReadText, Write: adaptMapWriter(grid.WriteText)},
		{Name: "csv", Title: "One field per cell", Extensions: []string{".csv"}, IsGrid: true, Read: grid.ReadCSV, Write: adaptMapWriter(grid.WriteCSV)},
		{Name: "json", Title: "Tiles by name, for game engines", Extensions: []string{".json"}, Stream: streamEngineJSON},
		{Name: zipFormatName, Title: "A whole pack, to share", Extensions: []string{".zip"}, IsPack: true, Write: writeZip},
	}
}

// Importers returns the formats that can be imported.
func (t FormatTable) Importers() FormatTable {
	return slices.DeleteFunc(slices.Clone(t), func(f Format) bool { return !f.IsTileset() && f.Read == nil && f.Name != zipFormatName })
}

// Exporters returns the formats that can be exported.
func (t FormatTable) Exporters() FormatTable {
	return slices.DeleteFunc(slices.Clone(t), func(f Format) bool { return f.Write == nil && f.Stream == nil })
}

// Extensions returns the file extensions of all formats in t.
func (t FormatTable) Extensions() (extensions []string) {
	for _, format := range t {
		extensions = append(extensions, format.Extensions...)
	}
	return extensions
}

// Names returns the names of all formats in t.
func (t FormatTable) Names() (names []string) {
	for _, format := range t {
		names = append(names, format.Name)
	}
	return names
}

// SelectFormat returns the format that options.Format names or, if that is empty, the
// format with the extension of filePath.
func (t FormatTable) SelectFormat(options Options, filePath string) (Format, error) {
	extension := strings.ToLower(filepath.Ext(filePath))
	index := slices.IndexFunc(t, func(format Format) bool {
		if options.Format != "" {
			return strings.EqualFold(options.Format, format.Name)
		}
		return slices.Contains(format.Extensions, extension)
	})
	switch {
	case index < 0 && options.Format != "":
		return Format{}, fmt.Errorf("%s: %w", diag.FormatUnknownName("format", options.Format, t.Names()), ErrUnknownFormat)
	case index < 0:
		return Format{}, fmt.Errorf("%s: no format has the extension %q; use one of %s, or %w",
			filePath, extension, strings.Join(t.Extensions(), " "), ErrUnknownFormat)
	case !t[index].IsGrid && (len(options.Legend) > 0 || options.Layer != ""):
		return Format{}, fmt.Errorf("%s has the format %s, and %w", filePath, t[index].Name, ErrUnsupportedOption)
	}
	return t[index], nil
}

var tiledTilesetPattern = regexp.MustCompile(`"type"\s*:\s*"tileset"`)

// detectFormat returns the name of the format of data, the bytes of job.Source, if
// several formats share that file's extension. Otherwise it returns "".
func detectFormat(job *exchange.Job, data string) (string, error) {
	switch strings.ToLower(filepath.Ext(job.Source)) {
	case ".xml":
		text, err := job.DecodeXML(job.Source, data)
		if strings.Contains(text, "<SokobanLevels") {
			return "slc", err
		}
		if strings.Contains(text, "<tileset") && !strings.Contains(text, "<map") {
			return "tsx", err
		}
		return "tmx", err
	case ".txt":
		text, err := job.DecodeText(job.Source, data)
		if len(job.Legend) == 0 && sokoban.ContainsPuzzle(text) {
			return "sokoban", err
		}
		return "text", err
	case ".json":
		text, err := job.DecodeText(job.Source, data)
		if strings.Contains(text, `"jsonVersion"`) {
			return "ldtk", err
		}
		if strings.Contains(text, `"passable"`) && !strings.Contains(text, `"tilewidth"`) {
			return "", job.Errorf(0, "JSON for game engines cannot be imported; open the map that it was exported from")
		}
		if !strings.Contains(text, `"layers"`) && tiledTilesetPattern.MatchString(text) {
			return "tsj", err
		}
		return "tmj", err
	}
	return "", nil
}
