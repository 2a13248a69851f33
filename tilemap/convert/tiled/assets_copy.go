package tiled

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tilery/tilemap/convert/exchange"
)

// makeReferencesRelative rewrites the absolute paths in document relative to the source's
// directory, so that their files are copied like any others.
func makeReferencesRelative(job *exchange.Job, document record) {
	sourceDirectory, err := filepath.Abs(filepath.Dir(job.Source))
	if err != nil {
		return
	}
	visitReferences("map", document, func(owner record, key string, _ assetKind) {
		if relativePath, err := filepath.Rel(sourceDirectory, owner.Text(key)); err == nil {
			owner[key] = filepath.ToSlash(relativePath)
		}
	})
}

// assetCopies maps the path of each copied asset to the path of its copy in the output directory.
type assetCopies map[string]string

// planCopies gives each asset a path inside the output directory. The assets keep their
// positions relative to each other, so the references between them stay valid.
func (a *assetSet) planCopies() assetCopies {
	var filePaths, directories []string
	maxParentCount := 0
	for _, filePath := range a.listReadablePaths() {
		if exchange.IsAbsolutePath(filePath) {
			a.job.Warnf("%.200q is not copied: a tileset or template refers to it by absolute path", filePath)
			continue
		}
		filePaths = append(filePaths, filePath)
		directories = append(directories, path.Dir(filePath))
		maxParentCount = max(maxParentCount, countParentSegments(filePath))
	}
	// Placeholder names stand for the directories above the map.
	mapDirectory := strings.Repeat("map/", maxParentCount)
	commonPrefix := ""
	if maxParentCount > 0 {
		commonPrefix = findCommonDirectory(mapDirectory, slices.Concat(directories, a.ancestorDirectories)) + "/"
	}
	copies := assetCopies{}
	for _, filePath := range filePaths {
		copyPath := strings.TrimPrefix(path.Join(mapDirectory, filePath), commonPrefix)
		if strings.Contains("/"+copyPath, "/.") {
			a.job.Warnf("%.200q is not copied: it is a hidden file", filePath)
		} else {
			copies[filePath] = copyPath
		}
	}
	return copies
}

// findCommonDirectory returns the deepest directory that contains all of directories,
// which are relative to base, or "".
func findCommonDirectory(base string, directories []string) string {
	var common []string
	for index, directory := range directories {
		segments := strings.Split(path.Join(base, directory), "/")
		if index == 0 {
			common = segments
		}
		for len(common) > len(segments) || !slices.Equal(common, segments[:len(common)]) {
			common = common[:len(common)-1]
		}
	}
	return path.Join(common...)
}

// compareWithOutput reports whether outputPath, in the output directory, has the same content
// as the asset at filePath, and whether no file exists there.
func (a *assetSet) compareWithOutput(outputPath, filePath string) (isIdentical, isAbsent bool) {
	if a.job.ReadOutputFile == nil {
		return false, true
	}
	data, err := a.job.ReadOutputFile(outputPath)
	return err == nil && bytes.Equal(data, a.files[filePath].data), errors.Is(err, fs.ErrNotExist)
}

// areAllInOutput reports whether every asset exists, unchanged, at the same path from the output directory.
func (a *assetSet) areAllInOutput() bool {
	return !slices.ContainsFunc(a.listReadablePaths(), func(filePath string) bool {
		isIdentical, _ := a.compareWithOutput(filePath, filePath)
		return !isIdentical
	})
}

// copyToOutput adds the assets to the job's files. Those that the pack does not have yet go
// into a subdirectory if any of them would replace a different file.
func (a *assetSet) copyToOutput() assetCopies {
	copies := a.planCopies()
	existing := a.findExistingCopies(copies)
	maps.DeleteFunc(copies, func(filePath, _ string) bool { return existing[filePath] != "" })
	subdirectory := ""
	for _, filePath := range slices.Sorted(maps.Keys(copies)) {
		if isIdentical, isAbsent := a.compareWithOutput(copies[filePath], filePath); !isIdentical && !isAbsent {
			subdirectory = a.job.CompanionName("_files")
			a.job.Warnf("a different %s already exists, so the map's tilesets and images are copied into %s", copies[filePath], subdirectory)
			break
		}
	}
	for filePath, copyPath := range copies {
		copies[filePath] = path.Join(subdirectory, copyPath)
	}
	maps.Copy(copies, existing)
	for filePath, copyPath := range copies {
		a.job.AddFile(copyPath, a.files[filePath].data) // an identical file is not written again
	}
	return copies
}

// rewriteReferences makes element refer to the copies. It stores each replaced reference in
// originalPaths, under the path of the copy.
func (copies assetCopies) rewriteReferences(tag string, element, originalPaths record) {
	visitReferences(tag, element, func(owner record, key string, _ assetKind) {
		reference := owner.Text(key)
		if copyPath, ok := copies[resolvePath(".", reference)]; ok && copyPath != reference {
			originalPaths[copyPath] = reference
			owner[key] = copyPath
		}
	})
}

// restoreOriginalPaths is the inverse of rewriteReferences. It changes nothing, and returns
// false, unless every asset of document exists unchanged at its original path from the output directory.
func (a *assetSet) restoreOriginalPaths(document, originalPaths record) bool {
	if len(originalPaths) == 0 {
		return false
	}
	references := map[string]bool{}
	visitReferences("map", document, func(owner record, key string, _ assetKind) { references[owner.Text(key)] = true })
	for reference := range references {
		if a.files[reference].data == nil {
			continue
		}
		originalPath := resolvePath(".", cmp.Or(originalPaths.Text(reference), reference))
		if isIdentical, _ := a.compareWithOutput(originalPath, reference); !isIdentical {
			return false
		}
	}
	visitReferences("map", document, func(owner record, key string, _ assetKind) {
		if reference := owner.Text(key); originalPaths.Has(reference) {
			owner[key] = originalPaths[reference]
		}
	})
	return true
}
