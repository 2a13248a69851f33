package tiled

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tilery/tilemap/convert/exchange"
)

// assetKind is the kind of file that a reference should name. For a tileset or a
// template it equals the "type" of the file's document.
type assetKind string

const (
	imageAsset    assetKind = "image"
	tilesetAsset  assetKind = "tileset"
	templateAsset assetKind = "template"
)

// An untrusted map can name any file, so only files with these extensions are read and copied.
var (
	imageNamePattern    = regexp.MustCompile(`(?i)\.(png|gif|jpe?g|bmp|webp|svg|tga|tiff?|ase|aseprite|qoi|ico|p[bgp]m|xpm)$`)
	documentNamePattern = regexp.MustCompile(`(?i)\.(tsx|tsj|tx|tj|json|xml)$`)
)

const (
	maxAssetBytes = 4 * exchange.MaxBytes
	// maxAssetDepth allows the chain map, template, tileset, template.
	maxAssetDepth = 3
)

// assetFile is a file that a map refers to, directly or through other assets.
type assetFile struct {
	data         []byte // nil if the file cannot be read
	referrerPath string // the first asset that refers to it, or "" for the map
	reference    string // the path as the referrer spells it
}

// assetLink is a reference from one asset to another.
type assetLink struct{ referrerPath, reference, targetPath string }

// assetSet holds the assets of one map. Its keys are slash paths relative to the map's directory.
type assetSet struct {
	job        *exchange.Job
	files      map[string]assetFile
	documents  map[string]record // the parsed tilesets and templates
	images     map[string]*imageFile
	links      []assetLink
	totalBytes int
	// ancestorDirectories has the highest directory that each reference between assets passes through.
	ancestorDirectories []string
}

// visitReferences calls visit for each file path, owner[key], in element and its descendants.
func visitReferences(tag string, element record, visit func(owner record, key string, kind assetKind)) {
	walkElements(tag, element, func(tag string, owner record) {
		if owner.Text("image") != "" {
			visit(owner, "image", imageAsset)
		}
		if tag == "tileset" && owner.Text("source") != "" {
			visit(owner, "source", tilesetAsset)
		}
		if tag == "object" && owner.Text("template") != "" {
			visit(owner, "template", templateAsset)
		}
	})
}

// resolvePath returns the slash path that reference denotes in a file in directory.
func resolvePath(directory, reference string) string {
	reference = strings.ReplaceAll(reference, `\`, "/")
	if exchange.IsAbsolutePath(reference) {
		return reference
	}
	return path.Join(directory, reference)
}

// countParentSegments returns the number of ".." segments at the start of a clean slash path.
func countParentSegments(cleanPath string) (count int) {
	for segment := range strings.SplitSeq(cleanPath, "/") {
		if segment != ".." {
			break
		}
		count++
	}
	return count
}

func newAssetSet(job *exchange.Job) *assetSet {
	return &assetSet{job: job, files: map[string]assetFile{}, documents: map[string]record{}, images: map[string]*imageFile{}}
}

// loadAssets reads the assets of a map. An unreadable file is a warning; a malformed one is an error.
func loadAssets(job *exchange.Job, document record) (*assetSet, error) {
	assets := newAssetSet(job)
	return assets, assets.loadReferences(document, "", 0)
}

// loadReferences loads the files that document, the file at documentPath, refers to.
func (a *assetSet) loadReferences(document record, documentPath string, depth int) (err error) {
	if depth > maxAssetDepth {
		return nil
	}
	visitReferences(document.Text("type"), document, func(owner record, key string, kind assetKind) {
		if err == nil {
			err = a.loadFile(assetFile{referrerPath: documentPath, reference: owner.Text(key)}, kind, depth)
		}
	})
	return err
}

// loadFile reads file, whose referrer is depth references away from the map, and the files that it refers to.
func (a *assetSet) loadFile(file assetFile, kind assetKind, depth int) error {
	directory := path.Dir(file.referrerPath)
	filePath := resolvePath(directory, file.reference)
	if depth > 0 {
		a.links = append(a.links, assetLink{file.referrerPath, file.reference, filePath})
	}
	if _, isLoaded := a.files[filePath]; isLoaded {
		return nil
	}
	a.files[filePath] = file
	data, readErr := a.readFile(filePath, kind)
	if readErr != nil {
		a.job.Warnf("the %s %.200q is not copied: %v", kind, filePath, readErr)
		return nil
	}
	file.data = data
	a.files[filePath] = file
	if depth > 0 && !exchange.IsAbsolutePath(filePath) {
		parentCount := countParentSegments(resolvePath(".", file.reference))
		a.ancestorDirectories = append(a.ancestorDirectories, path.Join(directory, strings.Repeat("../", parentCount)))
	}
	if kind == imageAsset {
		return nil
	}
	document, err := parseDocument(a.job, filepath.Join(filepath.Dir(a.job.Source), filePath), string(data))
	if err != nil {
		return err
	}
	if document.Text("type") != string(kind) {
		return a.job.Errorf(0, "%q is not a Tiled %s", filePath, kind)
	}
	a.documents[filePath] = document
	return a.loadReferences(document, filePath, depth+1)
}

func (a *assetSet) readFile(filePath string, kind assetKind) ([]byte, error) {
	namePattern := documentNamePattern
	if kind == imageAsset {
		namePattern = imageNamePattern
	}
	if !namePattern.MatchString(filePath) {
		return nil, fmt.Errorf("its extension is not one that %ss have", kind)
	}
	if a.totalBytes > maxAssetBytes {
		return nil, errors.New("the map refers to more than 1 GB of files")
	}
	data, err := a.job.ReadReference(filePath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("there is no such file")
	}
	a.totalBytes += len(data)
	return data, err
}

// listReadablePaths returns the sorted paths of the assets that could be read.
func (a *assetSet) listReadablePaths() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(a.files)), func(filePath string) bool { return a.files[filePath].data == nil })
}

// getTemplate returns the template of an object in the map and the template's directory, or nil.
func (a *assetSet) getTemplate(object record) (template record, directory string) {
	if !object.Has("template") {
		return nil, ""
	}
	filePath := resolvePath(".", object.Text("template"))
	return a.documents[filePath], path.Dir(filePath)
}

// getTemplateObject returns the object that object inherits from, or nil.
func (a *assetSet) getTemplateObject(object record) record {
	template, _ := a.getTemplate(object)
	return template.Record("object")
}

// resolveObject returns object merged over its template, or object itself if it has none.
func (a *assetSet) resolveObject(object record) record {
	inherited := a.getTemplateObject(object)
	if inherited == nil {
		return object
	}
	resolved := maps.Clone(inherited)
	if object.Has("type") { // which overrides the "class" of a template from Tiled 1.9
		delete(resolved, "class")
	}
	maps.Copy(resolved, object)
	resolved["properties"] = slices.Concat(inherited.List("properties"), object.List("properties"))
	return resolved
}
