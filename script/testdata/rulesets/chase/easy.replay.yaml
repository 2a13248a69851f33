version: 1
level: easy.yaml
seed: 0
status: won
moves: |
  down*4 up*3 left up right*6 down*4
digests: |
  6ac9 5975 3715 d640 7690 dad5 b8dd 2d2e f471 c5e9 9413 0066 6ab9 e061 b70a 163b f3ed 71fe ecef
  b145
