version: 1
name: Boulders, easy
size: [7, 5]
layers:
  floor:
    legend: {"#": wall, ",": air}
    rows: |
      #######
      #,,,,,#
      #,,,,,#
      #,,,,,#
      #######
  doodad:
    legend: {":": earth, "*": diamond}
    rows: |
      .......
      ..:.:*.
      .::.::.
      ..:*:..
      .......
  mob:
    legend: {"@": player, "O": boulder}
    rows: |
      .......
      .@.O...
      ...O...
      .......
      .......
