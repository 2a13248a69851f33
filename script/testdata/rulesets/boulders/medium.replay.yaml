version: 1
level: medium.yaml
seed: 0
status: won
moves: |
  down*3 up right*6 up up
digests: |
  ec62 9388 f43f bce8 3526 fa31 7de7 55c4 8645 1125 b6e5 463f da23
