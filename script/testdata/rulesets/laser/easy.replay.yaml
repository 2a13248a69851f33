version: 1
level: easy.yaml
seed: 0
status: won
moves: |
  up right*3 down right up
digests: |
  f49d 58de 847d 0f01 13bd 0164 68c1 9367
