version: 1
name: Hall
size: [7, 3]
tiles:
  ground: {glyph: "."}
  plate: {glyph: "_", layer: trigger}
  keeper: {glyph: "K", layer: mob}
layers:
  floor:
    legend: {",": ground}
    rows: |
      ,,,,,,,
      ,,,,,,,
      ,,,,,,,
  mob:
    cells:
      - {at: [0, 1], tile: player}
      - at: [0, 0]
        tile: keeper
        on_bump: |
          game.say("Halt.")
          if game.ask("Friend or foe?", {"Friend", "Foe"}) == 2 then game.lose() end
          game.say("So be it.")
  trigger:
    cells:
      - at: [3, 1]
        tile: plate
        name: creak
        props: {loud: true, notes: [1, "two"]}
        on_enter: |
          state.creaks = (state.creaks or 0) + 1
          print("creak", state.creaks)
          game.say("The floor creaks.")
      - at: [0, 2]
        tile: plate
        on_enter: |
          local depth = 3
          game.say(depth.unit)
      - {at: [6, 1], tile: plate, on_enter: game.win()}
