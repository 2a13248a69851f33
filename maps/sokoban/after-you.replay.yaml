version: 1
level: after-you.yaml
seed: 0
status: won
moves: |
  up right right down right right up right down left*3 up left left down right*4
digests: |
  6ac9 5975 8813 9188 b528 bf31 8ff4 494c 4b5b 925b c75f 4101 0076 db58 b435 a64d 3328 420f 0c91
  a58d e714
