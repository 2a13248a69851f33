package convert

import (
	"io"
	"os"
	"path"
	"path/filepath"

	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/convert/engine"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/convert/sokoban"
	"tilery/tilemap/mapfile"
)

// Level is the input of an export.
type Level struct {
	File        *mapfile.File // its map is exported as it is in memory, saved or not
	IsWholePack bool          // the whole pack was requested; File is its first level, or the map that is being edited
	// SourcePath is the path of another file that the level was read from, such as a replay.
	SourcePath string
	// UnsavedFiles has other maps of the pack as they are in memory, by path. Only [CollectGame] reads it.
	UnsavedFiles map[string]*mapfile.File
}

// WarnAboutOtherLevels adds a warning to job if a pack of several levels was requested.
// A format that holds one map calls it.
func (l Level) WarnAboutOtherLevels(job *exchange.Job) {
	levelCount := len(l.File.Pack.Levels)
	if l.IsWholePack && levelCount > 1 {
		job.Warnf("only the first of the pack's %d levels is exported; name another as PACK/NAME", levelCount)
	}
}

// Export writes level to the file at destination, and any companion files that the
// format needs to the same directory. If Export fails, no file has changed.
func (t FormatTable) Export(level Level, destination string, options Options) (*Result, error) {
	pack := level.File.Pack
	if err := options.ReportProgress(0, 0); err != nil {
		return nil, err
	}
	output := &outputDirectory{reportProgress: options.OnProgress}
	output.registerInput(level.SourcePath)
	if pack.BuiltinName == "" {
		output.registerInput(level.File.OSPath())
		output.registerInput(pack.DisplayPath(".")) // the zip, if the pack is one
	}
	if err := output.checkNotInput(destination); err != nil {
		return nil, err
	}
	format, err := t.Exporters().SelectFormat(options, destination)
	if err != nil {
		return nil, err
	}
	if err := checkExportDestination(destination, options.Force); err != nil {
		return nil, err
	}
	job := &exchange.Job{Options: options.Options, Source: pack.DisplayPath(level.File.Path), MapPath: level.File.Path}
	output.attachJob(job, destination, true)
	job.ReadSourceFile = func(reference string) ([]byte, error) {
		output.registerInput(pack.OSPath(path.Join(path.Dir(level.File.Path), reference)))
		return readPackFile(pack, level.File.Path, reference)
	}

	result := &Result{Path: destination}
	if format.Stream != nil {
		err = output.commitStream(destination, options.Force, func(writer io.Writer) error { return format.Stream(job, level, writer) })
	} else {
		var data []byte
		data, err = format.Write(job, level)
		if err == nil {
			files := map[string][]byte{filepath.Base(destination): data}
			result.CompanionCount, err = output.commitFiles(files, job.Files, nil, options.Force)
		}
	}
	if err != nil {
		return nil, err
	}
	result.Warnings = job.Warnings
	return result, nil
}

// checkExportDestination rejects an unusable destination before the level is converted.
func checkExportDestination(destination string, force bool) error {
	info, err := os.Stat(destination)
	endsInSeparator := destination != "" && os.IsPathSeparator(destination[len(destination)-1])
	if endsInSeparator || err == nil && info.IsDir() {
		return diag.Errorf(diag.Pos{File: destination}, "this is a directory; name a file in it")
	}
	if _, err := os.Lstat(destination); err == nil && !force {
		return existsError(destination)
	}
	return nil
}

// adaptMapWriter returns a [Format.Write] for a format that holds one map. The Info of the
// map that writeMap receives names its rules and tileset, even if it inherits them.
func adaptMapWriter(writeMap func(*exchange.Job, *tilemap.Map) ([]byte, error)) func(*exchange.Job, Level) ([]byte, error) {
	return func(job *exchange.Job, level Level) ([]byte, error) {
		level.WarnAboutOtherLevels(job)
		if err := job.CheckMemory(estimateExportMemory(level.File.Map)); err != nil {
			return nil, err
		}
		m := level.File.Map.Clone()
		info := m.Info()
		info.Tileset = level.File.Pack.TilesetFor(level.File.Path, info)
		info.Rules = level.File.Rules()
		m.SetInfo(info)
		return writeMap(job, m)
	}
}

// estimateExportMemory returns the bytes for a copy of m, and for the output as it grows.
func estimateExportMemory(m *tilemap.Map) (byteCount int64) {
	const bytesPerCell = 6
	for _, layer := range m.Layers() {
		if !layer.IsEmpty() {
			byteCount += bytesPerCell * int64(m.Size().X*m.Size().Y)
		}
	}
	return byteCount
}

func streamEngineJSON(job *exchange.Job, level Level, output io.Writer) error {
	level.WarnAboutOtherLevels(job)
	return engine.Write(job, level.File.Map, level.File.HasCustomArt(), output)
}

// writeSokoban writes level, or all levels of its pack if level.Whole is set.
func writeSokoban(job *exchange.Job, level Level) ([]byte, error) {
	pack := level.File.Pack
	collection := &exchange.Pack{Name: pack.Name, Author: pack.Author, Credits: pack.Credits}
	collection.Levels = []exchange.Level{{File: level.File.Path, Map: level.File.Map}}
	for i := 1; level.IsWholePack && i < len(pack.Levels); i++ {
		file, err := pack.LoadMap(pack.Levels[i])
		if err != nil {
			return nil, err
		}
		collection.Levels = append(collection.Levels, exchange.Level{File: file.Path, Map: file.Map})
	}
	return sokoban.Write(job, collection)
}
