version: 1
name: Boulders, medium
size: [9, 6]
layers:
  floor:
    legend: {"#": wall, ",": air}
    rows: |
      #########
      #,,,,,,,#
      #,,,,,,,#
      #,,,,,,,#
      #,,,,,,,#
      #########
  doodad:
    legend: {":": earth, "*": diamond}
    rows: |
      .........
      ..:...:*.
      .::.::.:.
      ..:*:.*:.
      .*:::.::.
      .........
  mob:
    legend: {"@": player, "O": boulder}
    rows: |
      .........
      .@.O.O...
      ...O..O..
      .........
      .........
      .........
