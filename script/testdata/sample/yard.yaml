version: 1
name: Yard
size: [7, 5]
layers:
  floor:
    legend: {"#": wall, ",": grass, "~": water}
    rows: |
      #######
      #,,,,,#
      #,,#,,#
      #~~#,,#
      #######
  doodad:
    cells:
      - {at: [3, 1], tile: key}
      - {at: [5, 3], tile: door, name: exit}
  mob:
    cells:
      - {at: [1, 1], tile: player}
      - {at: [4, 2], tile: guard, name: boss, props: {hp: 3}}
  trigger:
    cells:
      - at: [2, 2]
        tile: plate
        on_enter: game.say("Click.")
