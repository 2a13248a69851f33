version: 1
name: Beginner
size: [9, 9]
rules: minesweeper
params: {mines: 10}
layers:
  floor:
    legend: {"#": closed}
    rows: |
      #########
      #########
      #########
      #########
      #########
      #########
      #########
      #########
      #########
