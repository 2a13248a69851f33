version: 1
name: After You
size: [8, 5]
layers:
  floor:
    legend: {"#": wall, ",": floor}
    rows: |
      ########
      #,,,#,,#
      #,,,,,,#
      #,,,#,,#
      ########
  doodad:
    legend: {"x": goal}
    rows: |
      ........
      ........
      ......x.
      ......x.
      ........
  mob:
    legend: {"@": player, "$": box}
    rows: |
      ........
      ........
      .@$..$..
      ........
      ........
