version: 1
name: Fog
size: [300, 200]
rules: fog.lua
tiles:
  ground: {glyph: "."}
  ghost: {glyph: "G", layer: mob}
