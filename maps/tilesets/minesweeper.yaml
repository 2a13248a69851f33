version: 1
name: Minesweeper
tiles:
  closed: {glyph: "■", ascii: "#", fg: "#7c89a8", bg: "#4a5570"}
  open: {glyph: "·", ascii: ".", fg: "#485068", bg: "#262b39"}

  mine: {glyph: "✹", ascii: "*", fg: "#ffd9a0", bg: "#6b2f3a", layer: mob}

  flag: {glyph: "⚑", ascii: "F", fg: "#ff6b5e", bg: "#3b3550", layer: effect}
  # After a loss: a flag with no mine under it, and the mine that went off.
  wrong: {glyph: "✗", ascii: "X", fg: "#1a1a1a", bg: "#e8b84a", layer: effect}
  blast: {glyph: "✸", ascii: "@", fg: "#ffffff", bg: "#d42a2a", layer: effect}

  # The rules write these. The classic colours, lightened for a dark board.
  n1: {glyph: "1", fg: "#5cb0ff", layer: doodad, tags: [number]}
  n2: {glyph: "2", fg: "#5fd068", layer: doodad, tags: [number]}
  n3: {glyph: "3", fg: "#ff6161", layer: doodad, tags: [number]}
  n4: {glyph: "4", fg: "#a68bff", layer: doodad, tags: [number]}
  n5: {glyph: "5", fg: "#e0905a", layer: doodad, tags: [number]}
  n6: {glyph: "6", fg: "#3fd6d0", layer: doodad, tags: [number]}
  n7: {glyph: "7", fg: "#f2f2f2", layer: doodad, tags: [number]}
  n8: {glyph: "8", fg: "#a0a4ad", layer: doodad, tags: [number]}
