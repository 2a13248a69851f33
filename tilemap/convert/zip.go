package convert

import (
	"archive/zip"
	"bytes"
	"maps"
	"slices"
	"time"

	"tilery/internal/memorycap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

const zipFormatName = "zip"

// writeZip archives the files of level's pack that a player or an author needs.
// A standalone map becomes a pack of itself and its dependencies.
func writeZip(job *exchange.Job, level Level) ([]byte, error) {
	file := level.File
	collector := newFileCollector(job, file.Pack)
	if err := collector.addLoadedMap(file); err != nil {
		return nil, err
	}
	var err error
	if file.Pack.Standalone {
		err = collector.addStandaloneDependencies(file)
	} else {
		err = collector.addPack()
	}
	if err != nil {
		return nil, err
	}
	collector.recordEffects()
	if err := collector.addAssets(true); err != nil {
		return nil, err
	}
	if !level.IsWholePack && len(file.Pack.Levels) > 1 {
		job.Warnf("the zip contains the whole pack, with its %d levels", len(file.Pack.Levels))
	}
	return EncodeZip(collector.files)
}

// EncodeZip returns a zip of files, whose keys are slash paths. Every entry has the same
// date, so that equal files produce equal bytes.
func EncodeZip(files map[string][]byte) ([]byte, error) {
	modified := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
		if err != nil {
			return nil, err
		}
		const chunkSize = 4 << 20
		for chunk := range slices.Chunk(files[name], chunkSize) {
			if buffer.Available() < len(chunk) { // the buffer may double
				err = memorycap.CheckBlock(2 * int64(buffer.Cap()))
			}
			if err == nil {
				_, err = entry.Write(chunk)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return buffer.Bytes(), nil
}

// extractZip returns the files of the pack in the zip at job.Source.
func extractZip(job *exchange.Job) (importedFiles, error) {
	pack, _, err := mapfile.Locate(job.Source)
	if err != nil {
		return importedFiles{}, err
	}
	if pack.Standalone || len(pack.Levels) == 0 {
		return importedFiles{}, job.Errorf(0, "the file is not a zip of a pack with levels")
	}
	collector := newFileCollector(job, pack)
	if err := collector.addPack(); err != nil {
		return importedFiles{}, err
	}
	collector.recordEffects()
	err = collector.addAssets(false)
	return importedFiles{contents: collector.files, levels: pack.Levels}, err
}
