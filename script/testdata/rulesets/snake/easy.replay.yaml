version: 1
level: easy.yaml
seed: 0
status: won
moves: |
  down down right up up right*3 down*3
digests: |
  528b a0be ba95 9c2f 3abb 2071 34e1 5ec0 3f27 82d9 ab3d fb91
