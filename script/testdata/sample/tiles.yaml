version: 1
terrain_sets:
  garden: {type: blob, terrains: [hedge], tiles: {bush: .../.h./..., hedgerow: .../hhh/...}}
tiles:
  grass: {glyph: ","}
  wall: {glyph: "#", solid: true}
  water: {glyph: "~"}
  key: {glyph: "k", layer: doodad}
  door: {glyph: "+", layer: doodad, solid: true}
  fence: {glyph: "o", layer: doodad, auto: {tiles: {ew: rail}}}
  rail: {glyph: "=", layer: doodad}
  player: {glyph: "@", layer: mob}
  guard: {glyph: "g", layer: mob, tags: [monster], props: {hp: 1, speed: 1}}
  plate: {glyph: "_", layer: trigger}
  bush: {glyph: "*", layer: doodad}
  hedgerow: {glyph: "%", layer: doodad}
