package convert_test

import (
	"testing"

	"tilery/tilemap/convert"
)

func TestImportDecodesNamedEncoding(t *testing.T) {
	options := convert.Options{Encoding: "windows-1252"}
	for name, text := range map[string]string{
		"a.sok":   sokobanBoard + "Author: Ren\xe9e",
		"a.txt":   sokobanBoard + "Author: Ren\xe9e",
		"a.rle":   "#O Ren\xe9e\nx = 1, y = 1\no!",
		"a.cells": "!Author: Ren\xe9e\nO",
		"a.slc":   "<SokobanLevels><LevelCollection Copyright='Ren\xe9e'><Level><L>#####</L><L>#@$.#</L><L>#####</L></Level></LevelCollection></SokobanLevels>",
	} {
		assertEqual(t, name, importContent(t, name, text, options).Map.Info().Author, "Renée")
		_, err := convert.Formats().Import(createFile(t, name, text), "", convert.Options{})
		assertErrorContains(t, err, "not UTF-8", "--encoding")
	}
	assertEqual(t, "CSV", formatLayer(importContent(t, "a.csv", "caf\xe9", options).Map, "floor"), "café")
}
