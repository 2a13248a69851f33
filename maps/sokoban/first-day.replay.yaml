version: 1
level: first-day.yaml
seed: 0
status: won
moves: |
  down right up right down left down right right
digests: |
  6ac9 5975 9c9f 0c53 9051 fdac 5678 3007 1a06 3dc8
