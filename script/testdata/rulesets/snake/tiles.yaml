version: 1
tiles:
  wall: {glyph: "#", solid: true}
  ground: {glyph: ","}
  apple: {glyph: "%", layer: doodad}
  head: {glyph: "@", layer: mob}
  tail: {glyph: o, layer: mob}
