# Every later release must open this file. Never change it.
version: 1
extends: dungeon
tiles:
  fence:
    glyph: "┼─"
    ascii: "+-"
    fg: "#abc"
    solid: true
    layer: doodad
    props:
      strength: 2
      wood: {type: choice, choices: [oak, ash], default: ash, help: What it is made of}
      height: {type: number, min: 0.5, max: 3}
    on_bump: game.say("Oof.")
    auto: {joins: [door], tiles: {none: pillar, ew: fence}}
