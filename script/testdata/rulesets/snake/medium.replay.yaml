version: 1
level: medium.yaml
seed: 0
status: won
moves: |
  down*5 right right up*4 right right down down right up*3 right right down*5
digests: |
  528b a0be 8e05 280b 8de4 fe8b 0bac 8f52 2c26 8fdd cf6a 99f0 139c 094d f6eb 002c eae1 7f92 f2a1
  8af7 91e7 7a06 e3d3 c818 c6f5 cbbb 8fe5
