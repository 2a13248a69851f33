version: 1
level: easy.yaml
seed: 0
status: won
moves: |
  down down right*3 up up right
digests: |
  8909 d5c7 c340 fbf0 a093 2802 e71b 832c a708
