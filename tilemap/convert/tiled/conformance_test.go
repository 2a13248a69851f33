package tiled_test

import (
	"encoding/csv"
	"encoding/json/v2"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap/mapfile"
)

func requireTiled(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("tiled"); err != nil {
		t.Skip("tiled is not installed")
	}
}

// convertWithTiled runs Tiled to convert sourcePath, and returns the output's path. format is
// one of Tiled's own, or "cells" from testdata/cells.js.
func convertWithTiled(t testing.TB, format, sourcePath string) string {
	t.Helper()
	directory := writeFiles(t, fileSet{"tiled/extensions/cells.js": readFile(t, "testdata/cells.js")})
	outputPath := filepath.Join(directory, "tiled.json")
	command := exec.Command("tiled", "--export-map", format, sourcePath, outputPath)
	command.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME="+directory, "XDG_DATA_HOME="+directory, "XDG_RUNTIME_DIR="+directory)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("Tiled cannot convert %s: %v\n%s", sourcePath, err, output)
	}
	return outputPath
}

// parseWithTiled returns the JSON tree that Tiled exports for a map, with paths reduced to file names.
func parseWithTiled(t *testing.T, sourcePath string) (tree any) {
	t.Helper()
	must.Do(t, json.Unmarshal([]byte(readFile(t, convertWithTiled(t, "json", sourcePath))), &tree))
	stripDirectories(tree)
	return tree
}

func stripDirectories(tree any) {
	switch tree := tree.(type) {
	case []any:
		for _, item := range tree {
			stripDirectories(item)
		}
	case map[string]any:
		for key, value := range tree {
			stripDirectories(value)
			isPath := slices.Contains([]string{"image", "source", "template", "target"}, key) || key == "value" && tree["type"] == "file"
			if text, isString := value.(string); isString && isPath {
				tree[key] = path.Base(text)
			}
		}
	}
}

// diffTrees returns a line for each difference between two JSON trees, whose own path is location.
func diffTrees(location string, actual, expected any) (differences []string) {
	actualObject, _ := actual.(map[string]any)
	expectedObject, _ := expected.(map[string]any)
	actualArray, _ := actual.([]any)
	expectedArray, _ := expected.([]any)
	switch {
	case reflect.DeepEqual(actual, expected):
	case actualObject != nil && expectedObject != nil:
		union := maps.Clone(actualObject)
		maps.Copy(union, expectedObject)
		for _, key := range slices.Sorted(maps.Keys(union)) {
			differences = append(differences, diffTrees(location+"."+key, actualObject[key], expectedObject[key])...)
		}
	case actualArray != nil && len(actualArray) == len(expectedArray):
		for index := range actualArray {
			differences = append(differences, diffTrees(fmt.Sprint(location, ".", index), actualArray[index], expectedArray[index])...)
		}
	default:
		differences = []string{fmt.Sprintf("%s: %.100s, not %.100s", location, fmt.Sprint(actual), fmt.Sprint(expected))}
	}
	return differences
}

// syntaxDifferencePattern matches what Tiled 1.8 itself reads differently in its two syntaxes: it
// drops an image layer's repeat flags from JSON, and reads a list or an empty class in XML as a string.
var syntaxDifferencePattern = regexp.MustCompile(`\.repeat[xy]: |\.type: (class|QVariantList), not string$|\.value: (map)?\[.*, not $`)

func canPlayerMove(t *testing.T, file *mapfile.File) bool {
	start, _ := game.FindPlayer(file.Map)
	return slices.ContainsFunc([]string{"left", "right", "up", "down"}, func(move string) bool {
		position, _ := game.FindPlayer(playMoves(t, file, move).Map())
		return position != start
	})
}

func TestCorpusMapsSurviveARoundTrip(t *testing.T) {
	corpusDirectory := os.Getenv("TILERY_CORPUS")
	if corpusDirectory == "" {
		t.Skip("TILERY_CORPUS is not set")
	}
	reader := csv.NewReader(strings.NewReader(readFile(t, filepath.Join(corpusDirectory, "answers/tiled.tsv"))))
	reader.Comma = '\t'
	rows := must.Get(reader.ReadAll())(t)
	fileColumn, opensColumn := slices.Index(rows[0], "file"), slices.Index(rows[0], "opens_in_1.8.2")
	for _, row := range rows[1:] {
		t.Run(row[fileColumn], func(t *testing.T) {
			t.Parallel()
			sourcePath := filepath.Join(corpusDirectory, row[fileColumn])
			file, _ := importFile(t, sourcePath)
			assertEqual(t, "the player can move", file.Map.Size().X*file.Map.Size().Y == 1 || canPlayerMove(t, file), true)
			assertEqual(t, "findings", checkMap(file), "")
			tmxPath, warnings := exportFile(t, file, ".tmx")
			tmjPath, _ := exportFile(t, file, ".tmj")
			assertEqual(t, "warnings", warnings, "")
			for _, outputPath := range []string{tmxPath, tmjPath} {
				reimported, _ := importFile(t, outputPath)
				assertEqual(t, "map after a round trip", reimported.Map.Hash(), file.Map.Hash())
			}
			if row[opensColumn] == "yes" {
				assertEquivalentInTiled(t, sourcePath, tmxPath, tmjPath)
			}
		})
	}
}

func assertEquivalentInTiled(t *testing.T, sourcePath string, outputPaths ...string) {
	t.Helper()
	requireTiled(t)
	expected := parseWithTiled(t, sourcePath)
	for _, outputPath := range outputPaths {
		differences := diffTrees(filepath.Ext(outputPath), parseWithTiled(t, outputPath), expected)
		if (filepath.Ext(outputPath) == ".tmx") != (filepath.Ext(sourcePath) == ".tmx") {
			differences = slices.DeleteFunc(differences, syntaxDifferencePattern.MatchString)
		}
		if len(differences) > 0 {
			t.Error(differences[:min(len(differences), 4)])
		}
	}
}
