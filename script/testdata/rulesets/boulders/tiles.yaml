version: 1
tiles:
  wall: {glyph: "#", solid: true}
  air: {glyph: " "}
  earth: {glyph: ":", layer: doodad}
  diamond: {glyph: "*", layer: doodad}
  boulder: {glyph: O, layer: mob}
  player: {glyph: "@", layer: mob}
