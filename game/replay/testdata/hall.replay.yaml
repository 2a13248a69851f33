version: 1
level: hall.yaml
seed: 7
status: won
moves: |
  up/1 left undo right*6
digests: |
  6ac9 6ac9 6ac9 6ac9 366a 6fbf 6d31 b916 b0ee 4a15
