version: 1
name: Field
size: [4, 3]
rules: minesweeper
layers:
  floor:
    legend: {"#": closed}
    rows: |
      ####
      ####
      ####
  mob:
    cells:
      - {at: [1, 0], tile: mine}
