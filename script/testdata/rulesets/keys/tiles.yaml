version: 1
tiles:
  wall: {glyph: "#", solid: true}
  ground: {glyph: ","}
  player: {glyph: "@", layer: mob}
  stairs:
    glyph: ">"
    on_enter: if map.count("gold") == 0 then game.win() else game.say("There is more gold.") end
  spikes: {glyph: "^", on_enter: state.health = state.health - 1}
  gold:
    glyph: "$"
    layer: doodad
    props: {value: 10}
    on_enter: |
      state.gold = state.gold + event.props.value
      map.set("doodad", event.x, event.y, nil)
  red_key: {glyph: r, layer: doodad, on_enter: take_key("red")}
  blue_key: {glyph: b, layer: doodad, on_enter: take_key("blue")}
  red_door: {glyph: R, layer: doodad, solid: true, on_bump: open_door("red")}
  blue_door: {glyph: B, layer: doodad, solid: true, on_bump: open_door("blue")}
