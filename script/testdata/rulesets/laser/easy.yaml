version: 1
name: Laser, easy
size: [8, 7]
layers:
  floor:
    legend: {"#": wall, ",": ground, "x": sensor, "E": emitter}
    rows: |
      ########
      #,,,,x,#
      #,,,,,,#
      E,,,,,,#
      #,,,,,,#
      #,,,,,,#
      ########
  mob:
    legend: {"@": player, "s": slash}
    rows: |
      ........
      ........
      ........
      ........
      ...s....
      .@......
      ........
