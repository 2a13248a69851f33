// Package yamldoc parses YAML strictly, and writes a modified document with the
// original bytes of every part that has not changed. It knows no file format of
// Tilery, and imports no package of this module outside internal.
//
// [Parse] returns a tree of nodes that record their offsets in the text, and a
// [Reader] extracts typed values from it. Nodes are immutable: [Node.WithEntries] and
// [Merge] return new nodes that share the unchanged ones. [Doc.Rewrite] prints
// such a tree. A [Merger] combines the trees of
// three versions of a file.
//
// gopkg.in/yaml.v3 is the only parser. For speed, two kinds of bulk data are
// blanked out of its input: the rows of grids (grid.go), and list items with the
// same structure as an earlier item (template_scan.go).
package yamldoc
