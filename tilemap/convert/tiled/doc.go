// Package tiled imports and exports the maps of the Tiled editor, as TMX (XML) and TMJ (JSON).
//
// Both syntaxes are parsed into one document: a tree of records with the structure of
// Tiled's JSON, minus its default values. An import moves the parts that Tilery models
// into a map, and stores the rest of the document under `foreign:` as metadata. An export
// writes the map's cells back into that document. External tilesets, templates and images
// (assets) are copied unchanged, and the map's sheets refer to those copies.
//
// All file access goes through an [exchange.Job]. The package must not import game, script
// or editor.
package tiled
