version: 1
tiles:
  wall: {glyph: "#", solid: true}
  ground: {glyph: ","}
  exit: {glyph: ">"}
  coin: {glyph: "$", layer: doodad}
  ghost: {glyph: G, layer: mob}
  player: {glyph: "@", layer: mob}
