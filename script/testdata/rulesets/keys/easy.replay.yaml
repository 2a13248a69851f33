version: 1
level: easy.yaml
seed: 0
status: won
moves: |
  down down right up up right down right*3 up right right down left down left down*3 right right
  left*6
digests: |
  1238 edc4 e8e6 3cfb 94ba e700 6864 f939 86eb d7c6 ee90 caff 43c9 3699 62e1 3d2b 8655 1a70 bdad
  45dc eeac 17ed a955 e77d 652a 859b a66a 3d79 f08a
