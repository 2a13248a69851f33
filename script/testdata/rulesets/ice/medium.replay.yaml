version: 1
level: medium.yaml
seed: 0
status: won
moves: |
  down right down left down left up right right up down
digests: |
  d946 9b78 ea38 1837 e3a6 4c21 671e 3045 b437 6bd0 b610 e566
