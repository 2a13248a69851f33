version: 1
name: Clock
size: [5, 1]
rules: clock.lua
tiles:
  lamp: {glyph: "L"}
