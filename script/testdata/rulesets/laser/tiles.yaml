version: 1
tiles:
  wall: {glyph: "#", solid: true}
  ground: {glyph: ","}
  sensor: {glyph: x}
  emitter: {glyph: E, solid: true}
  beam: {glyph: "+", fg: red, layer: effect}
  slash: {glyph: "/", layer: mob, tags: [mirror]}
  backslash: {glyph: "\\", layer: mob, tags: [mirror]}
  player: {glyph: "@", layer: mob}
