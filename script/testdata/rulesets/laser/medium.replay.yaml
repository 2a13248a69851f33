version: 1
level: medium.yaml
seed: 0
status: won
moves: |
  up*6 left down left down right*4 down down left down right up
digests: |
  3bfe b14a a5f2 adeb 8807 7808 8544 f5ab a24f e753 f893 b8c6 0aa7 f29e 0128 6c4a a082 c0e3 a4c0
  1666 868d
