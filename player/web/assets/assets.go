// Package assets has the markup, the style and the scripts of the game page.
// The scripts draw what [tilery/player/web.Engine] sends, and forward input to it.
//
// The package must not import another package of this module.
package assets

import (
	"embed"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

//go:embed markup.html style/*.css page/*.js engine/*.js
var files embed.FS

var (
	importPattern = regexp.MustCompile(`(?m)^import \{[^}]*\} from "(.+)";\n`)
	exportPattern = regexp.MustCompile(`(?m)^export `)
)

// Markup returns the content of the page's body element, without its scripts.
func Markup() string { return readFile("markup.html") }

// Style returns the page's style sheet: the files of the style directory, in the order of their names.
func Style() string {
	var style strings.Builder
	paths, _ := fs.Glob(files, "style/*.css") // the pattern is valid
	for _, filePath := range paths {
		style.WriteString(readFile(filePath))
	}
	return style.String()
}

// EngineScript returns the classic script that must follow wasm_exec.js in the element #tilery-engine.
func EngineScript() string { return readFile("engine/start.js") }

// PageScript returns the module script that runs the page.
//
// It is page/main.js, preceded by the modules that it needs, without their import declarations and export
// keywords. So a module may have only named imports, and no two may declare the same top-level name.
func PageScript() string {
	var script strings.Builder
	appendModule(&script, "page/main.js", map[string]bool{})
	return script.String()
}

// appendModule appends the module at modulePath to script after its imports, unless isAppended has it.
func appendModule(script *strings.Builder, modulePath string, isAppended map[string]bool) {
	if isAppended[modulePath] {
		return
	}
	isAppended[modulePath] = true
	source := readFile(modulePath)
	for _, groups := range importPattern.FindAllStringSubmatch(source, -1) {
		appendModule(script, path.Join(path.Dir(modulePath), groups[1]), isAppended)
	}
	script.WriteString(exportPattern.ReplaceAllString(importPattern.ReplaceAllString(source, ""), ""))
}

// readFile returns an embedded file with the line endings that an HTML parser would give it, whatever the checkout has.
func readFile(filePath string) string {
	data, err := files.ReadFile(filePath)
	if err != nil {
		panic(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}
