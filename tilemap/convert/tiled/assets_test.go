package tiled_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/convert"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/convert/tiled"
	"tilery/tilemap/mapfile"
)

func TestExportReusesOriginalAssetsAndReplacesNone(t *testing.T) {
	sourcePath, file := importVillage(t)
	projectDirectory, level := filepath.Dir(filepath.Dir(sourcePath)), convert.Level{File: file}
	must.Get(convert.Formats().Export(level, sourcePath, convert.Options{Force: true}))(t)
	assertContains(t, readFile(t, sourcePath), `source="../art/land.tsx"`, `template="../art/post.tx"`)
	assertEqual(t, "files", listFiles(t, projectDirectory), "art/land.png art/land.tsx art/post.tx maps/village.tmx")

	directory := writeFiles(t, fileSet{"land.png": "another image"})
	must.Get(convert.Formats().Export(level, filepath.Join(directory, "v.tmx"), convert.Options{Force: true}))(t)
	assertEqual(t, "files", listFiles(t, directory), "land.png v.tmx v_files/land.png v_files/land.tsx v_files/post.tx")
	assertEqual(t, "existing image", readFile(t, filepath.Join(directory, "land.png")), "another image")
}

func TestImportCopiesOnlyVisibleImagesIntoTheOutputDirectory(t *testing.T) {
	directory := writeFiles(t, fileSet{
		"secret.key":        "private",
		"far/.hidden/a.png": "x",
		"far/b.png":         "x",
		"in/deep/m.tmx": `<map width="1" height="1"><imagelayer><image source="../../secret.key"/></imagelayer>
			<imagelayer><image source="../../far/.hidden/a.png"/></imagelayer><imagelayer><image source="..\..\far\b.png"/></imagelayer></map>`,
	})
	file, warnings := importFile(t, filepath.Join(directory, "in/deep/m.tmx"))
	assertEqual(t, "files", listFiles(t, filepath.Dir(file.Pack.Dir)), "001/far/.hidden/a.png 001/far/b.png 001/in/deep/m.tmx 001/secret.key 002/b.png 002/map.yaml")
	assertContains(t, warnings, `secret.key" is not copied`, `a.png" is not copied`)
}

func TestAbsolutePathsAreReadOnlyOnRequest(t *testing.T) {
	imagePath := filepath.ToSlash(filepath.Join(writeFiles(t, fileSet{"private.png": encodeSheet(t)}), "private.png"))
	imageElement := `<image source="` + imagePath + `"/>`
	directory := writeFiles(t, fileSet{
		"t.tsx": `<tileset tilewidth="8" tileheight="8">` + imageElement + `</tileset>`,
		"m.tmx": `<map width="4" height="2"><tileset firstgid="1" source="t.tsx"/><imagelayer>` + imageElement + `</imagelayer>` +
			formatTileLayer(`name="g"`, "1111/1111") + `</map>`,
	})
	file, warnings := importFile(t, filepath.Join(directory, "m.tmx"))
	assertEqual(t, "files", listFiles(t, file.Pack.Dir), "map.yaml t.tsx")
	assertNotContains(t, readFile(t, file.OSPath()), "#00ff00")
	assertContains(t, warnings, "--copy-absolute-paths")
	text, _ := exportText(t, file)
	assertContains(t, text, imageElement)

	var options convert.Options
	options.CopyAbsolutePaths = true
	file, _ = importWithOptions(t, filepath.Join(directory, "m.tmx"), options)
	assertContains(t, listFiles(t, file.Pack.Dir), "private.png")
	assertContains(t, formatAssets(file), "private.png external drawn")
}

// formatAssets returns each asset's file name and flags.
func formatAssets(file *mapfile.File) string {
	job := &exchange.Job{ReadSourceFile: func(path string) ([]byte, error) { return os.ReadFile(filepath.Join(file.Pack.Dir, path)) }}
	var lines []string
	for _, asset := range tiled.ListAssets(job, file.Map) {
		line := filepath.Base(asset.Path)
		if asset.External {
			line += " external"
		}
		if asset.Drawn {
			line += " drawn"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, ", ")
}

func TestListAssetsReportsExternalAndDrawnFiles(t *testing.T) {
	files := fileSet{
		"art/unused.tsx": `<tileset tilewidth="8" tileheight="8"><image source="e.png"/></tileset>`,
		"art/post.tx":    `<template><object width="8" height="8"/></template>`,
		"maps/items.tsx": `<tileset><tile id="0"><image source="../art/a.png"/><animation><frame tileid="1"/></animation></tile>
			<tile id="1"><image source="../art/b.png"/></tile><tile id="2"><image source="../art/c.png"/></tile><tile id="3"><image source="../art/d.png"/></tile></tileset>`,
		"maps/local.png": "x",
		"maps/m.tmx": `<map width="4" height="2" tilewidth="8" tileheight="8">
			<tileset firstgid="1" source="items.tsx"/><tileset firstgid="5" source="../art/unused.tsx"/>` +
			formatTileLayer(`name="g"`, "1111/1111") + `<group visible="0">` + formatTileLayer(`name="h"`, "3000/0000") + `
			<imagelayer><image source="../art/f.png"/></imagelayer><imagelayer><image source="local.png"/></imagelayer></group>
			<imagelayer><image source="../art/g.png"/></imagelayer>
			<objectgroup name="o"><object id="1" gid="4" y="8" visible="0"/><object id="2" x="8" template="../art/post.tx"/></objectgroup></map>`,
	}
	for _, letter := range "abcdefg" {
		files[fmt.Sprintf("art/%c.png", letter)] = encodeSheet(t)
	}
	file, _ := importFile(t, filepath.Join(writeFiles(t, files), "maps/m.tmx"))
	assertEqual(t, "assets", formatAssets(file), "a.png external drawn, b.png external drawn, c.png external, d.png external, e.png external, "+
		"f.png external, g.png external drawn, post.tx external drawn, unused.tsx external, items.tsx drawn, local.png")

	file.Map.Layer("doodad").SetTile(tilemap.Point{}, getTileID(t, file.Map, "unused_0"))
	assertContains(t, formatAssets(file), "e.png external drawn", "unused.tsx external drawn")
}

func TestAssetReachedThroughASymlinkIsExternal(t *testing.T) {
	directory := writeFiles(t, fileSet{"private.png": "x", "maps/m.tmx": `<map width="1" height="1"><imagelayer visible="0"><image source="a.png"/></imagelayer></map>`})
	if err := os.Symlink("../private.png", filepath.Join(directory, "maps/a.png")); err != nil {
		t.Skip(err)
	}
	file, _ := importFile(t, filepath.Join(directory, "maps/m.tmx"))
	assertEqual(t, "assets", formatAssets(file), "a.png external")
}
