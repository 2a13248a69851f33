package convert

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// Options configure one import or export.
type Options struct {
	exchange.Options
	Format string // a format's name; "" selects by file extension
	Force  bool   // replace existing files; otherwise one gives [fs.ErrExist]
	Sheet  SheetOptions
}

// Result describes a completed import or export.
type Result struct {
	Path           string // of the output file, or of the pack's directory
	FirstMapPath   string // the path of an import's first map; "" for a tileset
	LevelCount     int
	CompanionCount int      // additional files written, such as images
	RemovedCount   int      // files of a previous import that were removed
	SheetTiles     []string // for a tileset, the range of tile names of each imported sheet
	TilesetPath    string   // of the pack's tileset file, if the import of a map added to it
	ManifestPath   string   // of a pack.yaml that was changed to use an imported tileset
	Warnings       []string
}

// importedFiles is the output of an import, apart from its companion files.
type importedFiles struct {
	contents map[string][]byte // by slash path from the output directory
	levels   []string          // the keys of contents that are levels, in order
}

// Import converts the file at source to one map if destination ends in .yaml, and
// otherwise to a pack in the directory destination. If destination is "", it is source
// with the extension replaced or removed. A source that holds only tiles is added to the tileset
// file destination, or to that of the pack in that directory. If Import fails, no file has changed.
func (t FormatTable) Import(source, destination string, options Options) (*Result, error) {
	if err := options.ReportProgress(0, 0); err != nil {
		return nil, err
	}
	output := &outputDirectory{reportProgress: options.OnProgress}
	data, err := output.readInput(source)
	if err != nil {
		return nil, diag.Errorf(diag.Pos{File: source}, "%v", err)
	}
	if err := output.checkNotInput(destination); err != nil {
		return nil, err
	}
	job := &exchange.Job{Options: options.Options, Source: source}
	if options.Format == "" {
		options.Format, err = detectFormat(job, data)
		if err != nil {
			return nil, err
		}
	}
	format, err := t.Importers().SelectFormat(options, source)
	if err != nil {
		return nil, err
	}
	if err := options.Sheet.checkForFormat(format); err != nil {
		return nil, err
	}
	if format.IsTileset() {
		return importTileset(job, format, data, destination, output, options)
	}
	destination = cmp.Or(destination, deriveDestination(source, format))
	if err := checkImportDestination(destination, options.Force); err != nil {
		return nil, err
	}
	output.attachJob(job, destination, mapfile.IsYAML(destination))
	references := newReferenceReader(job, output)
	job.ReadSourceFile, job.IsExternal = references.readFile, references.isExternal

	result := &Result{Path: destination}
	var files importedFiles
	var removals []string
	if mapfile.IsYAML(destination) {
		files, err = importMap(job, format, data, destination, output)
	} else {
		files, removals, err = importPack(job, format, data, output)
	}
	if err != nil {
		return nil, cmp.Or(options.ReportProgress(0, 0), err) // a reader may have wrapped the cancellation
	}
	references.warnAboutExternalCopies()
	result.CompanionCount, err = output.commitFiles(files.contents, job.Files, removals, options.Force)
	if err != nil {
		return nil, err
	}
	result.FirstMapPath = output.resolvePath(files.levels[0])
	if mapfile.IsYAML(destination) {
		result.FirstMapPath = destination
	}
	for _, name := range output.editedNames {
		if name == mapfile.ManifestName {
			result.ManifestPath = output.resolvePath(name)
		} else {
			result.TilesetPath = output.resolvePath(name)
		}
	}
	result.LevelCount = len(files.levels)
	result.RemovedCount = len(removals)
	result.Warnings = job.Warnings
	return result, nil
}

// deriveDestination returns the default output path for source.
func deriveDestination(source string, format Format) string {
	stem := strings.TrimSuffix(source, filepath.Ext(source))
	if format.IsPack {
		return stem
	}
	return stem + ".yaml"
}

// checkImportDestination rejects an unusable destination before the source is parsed.
func checkImportDestination(destination string, force bool) error {
	isMap := mapfile.IsYAML(destination)
	if isMap {
		if err := mapfile.CheckMapName(destination); err != nil {
			return err
		}
	}
	info, err := os.Stat(destination)
	if err != nil {
		return nil //nolint:nilerr // the write reports any error other than a missing file
	}
	if !isMap && !info.IsDir() {
		return diag.Errorf(diag.Pos{File: destination}, "this is a file, and a pack needs a directory; end the name in .yaml for one map")
	}
	entries, _ := os.ReadDir(destination)
	if !force && (isMap || len(entries) > 0) {
		return existsError(destination)
	}
	return nil
}

// importMap converts data to the single map at mapPath.
func importMap(job *exchange.Job, format Format, data, mapPath string, output *outputDirectory) (importedFiles, error) {
	if format.Name == zipFormatName {
		return importedFiles{}, job.Errorf(0, "a zip holds a pack; name a directory as the destination")
	}
	defaults, err := findEnclosingPackDefaults(mapPath)
	if err != nil {
		return importedFiles{}, err
	}
	imported, err := parseWithDefaults(job, format, data, defaults)
	if err != nil {
		return importedFiles{}, err
	}
	if len(imported.Levels) > 1 {
		return importedFiles{}, job.Errorf(0, "the file has %d levels, and %s can hold one; name a directory as the destination",
			len(imported.Levels), mapPath)
	}
	copyPackCreditsToMap(job, imported)
	imported.Levels[0].File = filepath.Base(mapPath)
	var packFiles map[string][]byte
	if defaults != nil {
		packFiles, err = shareTilesets(job, imported.Levels[0].Map, imported.Tilesets, defaults)
		if err != nil {
			return importedFiles{}, err
		}
	}
	files, err := encodeLevels(job, imported.Levels)
	if err == nil && packFiles != nil {
		files.addPackFiles(packFiles, job, output, defaults.pack)
	}
	return files, err
}

// copyPackCreditsToMap stores the name, author and credits of pack in its only map.
func copyPackCreditsToMap(job *exchange.Job, pack *exchange.Pack) {
	m := pack.Levels[0].Map
	info := m.Info()
	var credits strings.Builder
	if pack.Name != job.SourceStem() && pack.Name != info.Name {
		credits.WriteString("Collection: " + pack.Name + "\n")
	}
	info.Author = cmp.Or(info.Author, pack.Author)
	if pack.Author != "" && pack.Author != info.Author {
		credits.WriteString("Collection author: " + pack.Author + "\n")
	}
	credits.WriteString(pack.Credits)
	info.Credits = cmp.Or(info.Credits, strings.TrimSpace(credits.String()))
	m.SetInfo(info)
}

// importPack converts data to a pack in output. It also returns the files of a
// previous import that are obsolete.
func importPack(job *exchange.Job, format Format, data string, output *outputDirectory) (files importedFiles, removals []string, err error) {
	previous, err := readPreviousImport(output)
	if err != nil {
		return files, nil, err
	}
	if format.Name == zipFormatName {
		files, err = extractZip(job)
	} else {
		job.ReadOutputFile = previous.readUserFile
		files, err = convertToPack(job, format, data, previous)
	}
	if err != nil {
		return files, nil, err
	}
	removals, err = previous.listObsoleteFiles(job, output, files.contents)
	files.contents[importManifestName] = previous.encodeManifest(files.contents, job.Files, format.Name != zipFormatName)
	return files, removals, err
}

// convertToPack converts data to maps, a pack.yaml and any shared tileset. If previous has a
// userPack, the maps inherit its rules and tileset, and pack.yaml is an edit of its own.
func convertToPack(job *exchange.Job, format Format, data string, previous *previousImport) (importedFiles, error) {
	userPack := previous.userPack
	defaults, err := loadPackDefaults(userPack, mapfile.ManifestName)
	if err != nil {
		return importedFiles{}, err
	}
	imported, err := parseWithDefaults(job, format, data, defaults)
	if err != nil {
		return importedFiles{}, err
	}
	pack := userPack
	if pack == nil {
		pack = &mapfile.Pack{}
		moveDefaultsToPack(imported.Levels, pack)
	}
	if pack.Name == "" || imported.Name != job.SourceStem() {
		pack.Name = imported.Name
	}
	pack.Author = cmp.Or(imported.Author, pack.Author)
	pack.Credits = cmp.Or(imported.Credits, pack.Credits)
	for i, level := range imported.Levels {
		if level.File == mapfile.ManifestName {
			imported.Levels[i].File = "map.yaml"
		}
	}
	tilesetFiles := map[string][]byte{}
	// Maps that were added to the pack since the last import may depend on its tileset file.
	if imported.SharesDefinitions || len(imported.Tilesets.Sheets) > 0 || previous.tileset != "" && imported.Tilesets.CellSize != (tilemap.Point{}) {
		tilesetFiles, err = moveDefinitionsToTileset(job, imported, pack, previous)
		if err != nil {
			return importedFiles{}, err
		}
	}
	files, err := encodeLevels(job, imported.Levels)
	if err != nil {
		return files, err
	}
	maps.Copy(files.contents, tilesetFiles)
	pack.Levels = files.levels
	files.contents[mapfile.ManifestName], err = pack.Encode()
	return files, err
}

func encodeLevels(job *exchange.Job, levels []exchange.Level) (importedFiles, error) {
	files := importedFiles{contents: map[string][]byte{}}
	for index, level := range levels {
		if err := job.ReportProgress(index, len(levels)); err != nil {
			return files, err
		}
		data, err := mapfile.Marshal(level.Map)
		if err != nil {
			return files, job.Errorf(0, "the file cannot be written as a map: %v", err)
		}
		files.contents[level.File] = data
		files.levels = append(files.levels, level.File)
	}
	return files, nil
}
