version: 1
tiles:
  wall: {glyph: "#", solid: true}
  ice: {glyph: " ", bg: "#203848"}
  snow: {glyph: ":"}
  exit: {glyph: ">"}
  gem: {glyph: "*", layer: doodad}
  block: {glyph: B, layer: mob}
  player: {glyph: "@", layer: mob}
