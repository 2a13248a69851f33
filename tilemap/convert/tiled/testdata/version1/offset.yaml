version: 1
name: offset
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
    cells:
      - at: [0, 0]
        tile: solid
        foreign:
          tiled: {at: [0, 0], object: {height: 20, id: 1, type: solid, width: 40, x: 2, y: 2}, order: 1, tile: solid}
      - {at: [1, 0], tile: collision_area}
      - {at: [2, 0], tile: collision_area}
      - at: [3, 0]
        tile: solid_3
        foreign:
          tiled:
            at: [3, 0]
            object: {id: 2, polygon: [{x: 0, y: 0}, {x: 25, y: 0}, {x: 25, y: 25}], type: solid, x: 50, y: 2}
            order: 2
            tile: solid_3
      - at: [4, 1]
        tile: object
        foreign: {tiled: {at: [4, 1], object: {id: 4, point: true, x: 72, y: 28}, order: 4, tile: object}}
      - at: [0, 2]
        tile: t_0
        name: lever
        props: {opens: 4}
        foreign:
          tiled:
            at: [0, 2]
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
      - at: [2, 2]
        tile: object
        name: duplicate
        foreign: {tiled: {at: [2, 2], object: {id: 1, x: 40, y: 40}, order: 5, tile: object}}
    foreign: {tiled: {layer: things}}
  image_layers:
    cells:
      - {at: [2, 2], tile: image_pin, foreign: {tiled: {pin: [2, 2]}}}
    foreign: {tiled: {added: true}}
  mob:
    cells:
      - {at: [1, 1], tile: player, foreign: {tiled: {added: true}}}
foreign:
  tiled:
    map:
      height: 4
      layers:
        - {id: 1, name: sky, type: imagelayer}
        - {id: 2, name: things, offsetx: 20, offsety: 12, tilery: things, type: objectgroup}
      nextobjectid: 5
      orientation: orthogonal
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
    name: offset
