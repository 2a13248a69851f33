version: 1
name: staggered
size: [5, 4]
tileset: dungeon
rules: walk
tiles:
  solid: {glyph: " ", solid: true, layer: things, foreign: {tiled: {class: solid}}}
  solid_3: {glyph: "s", fg: "#dd80ff", layer: things, foreign: {tiled: {class: solid}}}
  t_0: {glyph: " ", bg: "#735c39", props: {opens: 0}, foreign: {tiled: {id: 0, set: t}}}
  object: {glyph: "o", fg: "#80ffea", layer: things, foreign: {tiled: {class: ""}}}
  collision_area: {glyph: " ", solid: true, layer: things, foreign: {tiled: {added: true}}}
  image_pin: {glyph: " ", layer: image_layers, foreign: {tiled: {added: true}}}
  open_ground: {glyph: " ", foreign: {tiled: {added: true}}}
layers:
  floor:
    legend: {"o": open_ground}
    rows: |
      ooooo
      ooooo
      ooooo
      ooooo
  things:
    legend: {"S": solid, "s": solid_3, "t": t_0, "o": object, "c": collision_area}
    rows: |
      Sccs.
      ccc..
      ccc..
      t.o.o
    cells:
      - at: [0, 0]
        foreign:
          tiled: {at: [0, 0], object: {height: 20, id: 1, type: solid, width: 40, x: 2, y: 2}, order: 1, tile: solid}
      - at: [3, 0]
        foreign:
          tiled:
            at: [3, 0]
            object: {id: 2, polygon: [{x: 0, y: 0}, {x: 25, y: 0}, {x: 25, y: 25}], type: solid, x: 50, y: 2}
            order: 2
            tile: solid_3
      - at: [0, 3]
        name: lever
        props: {opens: 4}
        foreign:
          tiled:
            at: [0, 3]
            object:
              gid: 1
              height: 16
              id: 3
              properties: [{name: opens, type: object, value: 4}]
              width: 16
              x: 0
              y: 48
            order: 3
            tile: t_0
      - at: [2, 3]
        name: duplicate
        foreign: {tiled: {at: [2, 3], object: {id: 1, x: 40, y: 40}, order: 5, tile: object}}
      - at: [4, 3]
        foreign: {tiled: {at: [4, 3], object: {id: 4, point: true, x: 72, y: 28}, order: 4, tile: object}}
    foreign: {tiled: {layer: things}}
  image_layers:
    cells:
      - {at: [2, 2], tile: image_pin, foreign: {tiled: {pin: [2, 2]}}}
    foreign: {tiled: {added: true}}
  mob:
    cells:
      - {at: [3, 1], tile: player, foreign: {tiled: {added: true}}}
foreign:
  tiled:
    map:
      height: 4
      layers:
        - {id: 1, name: sky, type: imagelayer}
        - {id: 2, name: things, offsetx: 20, offsety: 12, tilery: things, type: objectgroup}
      nextobjectid: 5
      orientation: staggered
      staggeraxis: y
      staggerindex: odd
      tileheight: 16
      tilesets:
        - firstgid: 1
          name: t
          tileheight: 16
          tiles: [{id: 0, properties: [{name: opens, type: object, value: 0}]}]
          tilewidth: 16
      tilewidth: 16
      type: map
      version: "1.8"
      width: 5
    name: staggered
