# A small map with a little of everything. `tilery edit` shows how it is made.
version: 1
name: The Keeper's Garden
size: [22, 11]
layers:
  floor:
    legend: {"&": hedge, '"': grass, ",": meadow, ":": dirt, "~": water, "=": bridge, "s": sand, "#": wall, "-": boards, "c": carpet, ";": moss}
    rows: |
      &&&&&&&&&~~&&&&&&&&&&&
      &"",,""""~~""#######"&
      &",,"""""~~""#-----#"&
      &"""""""~~~""#-ccc-#"&
      &":::::"~~"""#-----#,&
      &""""":"~~"""###-###,&
      &,"""":s==s::::::"",,&
      &,,"""::~~""""""""""&&
      &""""""~~~~"",,"~~~~~~
      &;;""""~~~~~~~~~~sss~~
      &&&&&&&&~~~~~~~~~~~~~~
  doodad:
    legend: {"T": tree, "A": pine, "*": flower, "m": mushroom, "+": door, "i": torch, "?": sign, "v": gem}
    rows: |
      ......................
      .T.*....A..A..........
      ..*...........i...i...
      ....?..T..............
      ......................
      ............T...+.....
      .*..................*.
      ..*...................
      ....T........*........
      .m.................v..
      ......................
    cells:
      - at: [4, 3]
        props: {text: "Walk into things to use them. The keeper lives over the bridge."}
  mob:
    cells:
      - at: [16, 2]
        tile: villager
        name: keeper
        on_bump: |
          if state.gem then
            game.say("My gem! Thank you. Now paint a garden of your own.")
            game.win()
          elseif game.ask("I left my gem on the island. Will you fetch it?", {"Gladly", "Just looking"}) == 1 then
            game.say("Take the ring by the wall. Or wade: the water is low where it bubbles.")
          else
            game.say("Then mind the cat.")
          end
      - {at: [2, 4], tile: player}
      - at: [14, 4]
        tile: cat
        on_bump: game.say("The cat allows it.")
  effect:
    cells:
      - {at: [18, 3], tile: portal}
      - {at: [17, 8], tile: bubbles}
      - {at: [12, 9], tile: mist}
      - {at: [13, 9], tile: mist}
      - {at: [18, 9], tile: portal}
  trigger:
    cells:
      - {at: [18, 3], tile: teleporter, name: ring, props: {to: island}}
      - at: [16, 4]
        tile: plate
        name: doormat
        on_enter: map.set("effect", 18, 4, "fire")
        on_exit: game.say("The hearth crackles behind you.")
      - at: [8, 6]
        tile: plate
        on_enter: game.say("The bridge creaks.")
      - {at: [18, 9], tile: teleporter, name: island, props: {to: ring}}
      - at: [19, 9]
        tile: plate
        on_enter: |
          if not state.gem then
            state.gem = true
            map.set("doodad", event.x, event.y, nil)
            game.say("You pocket the keeper's gem.")
          end
# The o is a ford through the water, and the x keeps feet off the hearth.
passability:
  rows: |
    ......................
    ......................
    ......................
    ......................
    ..................x...
    ......................
    ......................
    ......................
    .................o....
    ......................
    ......................
