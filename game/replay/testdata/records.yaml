version: 1
levels:
  - {level: "minesweeper/beginner {mines: 12}", wins: 2, moves: 17, milliseconds: 9500, source: "abc"}
