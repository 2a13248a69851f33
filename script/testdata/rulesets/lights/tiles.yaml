version: 1
tiles:
  wall: {glyph: "#", solid: true}
  lit: {glyph: O, fg: yellow}
  dark: {glyph: o, fg: gray}
