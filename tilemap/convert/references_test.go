package convert_test

import (
	"path/filepath"
	"strings"
	"testing"

	"tilery/tilemap/convert"
)

// formatImageLayerTMX returns a map with a visible image layer for each of references.
func formatImageLayerTMX(references ...string) string {
	var layers strings.Builder
	for _, reference := range references {
		layers.WriteString(`<imagelayer><image source="` + reference + `"/></imagelayer>`)
	}
	return `<map width="1" height="1">` + layers.String() + `</map>`
}

func TestLinkCannotDisguiseFileAsImage(t *testing.T) {
	directory := createDirectory(t, fileSet{
		"key": "private", "far.png": "far", "in/near.png": "near", "in/m.tmx": formatImageLayerTMX("key.png", "linked.png", "near.png"),
	})
	createSymlink(t, "../key", filepath.Join(directory, "in/key.png"))
	createSymlink(t, "../far.png", filepath.Join(directory, "in/linked.png"))
	file, warnings := importAsMap(t, filepath.Join(directory, "in/m.tmx"), convert.Options{})
	assertEqual(t, "files", listFiles(t, file.Pack.Dir), "linked.png map.yaml near.png")
	assertContains(t, warnings, `"key.png" is not copied: it is a link`, "from outside the source's directory", ": far.png")
	_, externalFiles, _ := strings.Cut(warnings, "files are copied from outside")
	assertEqual(t, "the internal file is named", strings.Contains(externalFiles, "near.png"), false)
}

func TestAbsoluteReferenceRequiresOption(t *testing.T) {
	imagePath := filepath.ToSlash(createFile(t, "private.png", "private"))
	pathPastRoot := strings.Repeat("../", 40) + strings.TrimPrefix(imagePath, filepath.VolumeName(imagePath)+"/")
	for _, reference := range []string{imagePath, pathPastRoot} {
		source := createFile(t, "m.tmx", formatImageLayerTMX(reference))
		file, warnings := importAsMap(t, source, convert.Options{})
		assertEqual(t, "files by default", listFiles(t, file.Pack.Dir), "map.yaml")
		assertContains(t, warnings, "--copy-absolute-paths")

		file, _ = importAsMap(t, source, convert.Options{CopyAbsolutePaths: true})
		assertEqual(t, "files with the option", listFiles(t, file.Pack.Dir), "map.yaml private.png")
	}
}
