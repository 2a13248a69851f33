version: 1
name: Life
cell_size: [16, 16]
tiles:
  cell:
    glyph: "██"
    ascii: "[]"
    fg: "#7ee2a8"
    layer: mob
    sprite:
      palette: &palette
        "w": "#fffdf4"
        "g": "#16363a"
        "q": "#c2f0f6"
        "T": "#3cc8b4"
        "Q": "#111b26"
        "R": "#1a2a36"
        "U": "#7ee2a8"
        "V": "#22908a"
      pixels: |
        ....gggggggg....
        ..ggUUUUUUUUgg..
        .gUUqqqUUUUUUTg.
        .gUqwqUUUUUUUTg.
        gUqqqUUUUUUUUTTg
        gUqqUUUUUUUUUTTg
        gUqUUUUTTUUUUTTg
        gUUUUUTVVTUUUTTg
        gUUUUUTVVTUUUTTg
        gUUUUUUTTUUUUTTg
        gUUUUUUUUUUUTTVg
        gUUUUUUUUUUTTTVg
        .gTUUUUUUUTTTVg.
        .gTTTTTTTTTTVVg.
        ..ggTTTTVVVVgg..
        ....gggggggg....
  # Life needs no floor. This one only shows where the board ends.
  dish:
    glyph: "·"
    ascii: "."
    fg: "#27383f"
    bg: "#111b20"
    sprite:
      palette: *palette
      pixels: |
        QQQQQQQQQQQQQQQR
        QQQQQQQQQQQQQQQR
        QQQQQQQQQQQQQQQR
        QQQQQQQQQQQQQQQR
        QQQQQQQQQQQQQQQR
        QQQQQQQQQQQQQQQR
        QQQQQQQQQQQQQQQR
        QQQQQQQQQQQQQQQR
        QQQQQQQQQQQQQQQR
        QQQQQQQQQQQQQQQR
        QQQQQQQQQQQQQQQR
        QQQQQQQQQQQQQQQR
        QQQQQQQQQQQQQQQR
        QQQQQQQQQQQQQQQR
        QQQQQQQQQQQQQQQR
        RRRRRRRRRRRRRRRg
