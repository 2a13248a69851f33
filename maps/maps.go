// Package maps embeds the built-in content: each tileset as tilesets/NAME.yaml
// and each pack as NAME/pack.yaml.
package maps

import "embed"

// FS holds every folder of this one.
//
//go:embed */*
var FS embed.FS
