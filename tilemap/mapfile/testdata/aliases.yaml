size: [3, 2]
owner: me  # Tilery does not know this key
tiles:
  base: &base {glyph: "b", fg: red}
  hard:
    <<: *base
    solid: true
layers:
  floor: &ground
    legend: &legend {"#": wall, b: base}
    rows: &rows |
      #b#
      b.#
  under: *ground
  doodad:
    legend: *legend
    rows: *rows
  trigger:
    cells:
      - at: [2, 1]  # out of row order, and first to name the script
        tile: plate
        props: &props {damage: 2}
        on_enter: &script |
          game.say("Hi")
          game.win()
      - {at: [0, 0], tile: plate, props: *props, on_enter: *script}
