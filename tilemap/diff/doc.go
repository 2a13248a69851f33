// Package diff compares and merges maps cell by cell. Tiles are matched by name and layers by name,
// so the maps may have different tilesets. Package mapfile uses it to merge whole files.
//
// It may import only tilemap and internal packages.
package diff
