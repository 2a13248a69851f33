version: 1
level: closing-time.yaml
seed: 0
status: won
moves: |
  left up up left up left up left left down right down right left up up right down right down right
  right up left*3 up left left down right down right right up left down left up right up left left
  down right*5 down left down*3 left left up right down right up*3 right up left*3 down left up down
  right right down right up right up left*3 up left right down down right down right down down left
  up*3 right up left down left up down left up
digests: |
  6ac9 48cf 3bce ebc0 4513 ca36 573c 6599 527f 34e4 ca57 1415 e290 c57f af38 3a17 26f8 df7a 7de7
  20e1 313b 8ffb be5e b0d4 f78a b066 3bfd 6816 c01c 9324 7172 3588 45ce f855 cc48 3f18 cc77 77de
  d0de 40fa ff89 7584 47c2 79d6 dd44 b612 0719 dd72 4df3 d7f0 db2b 099b 47dc 3df1 97f4 05a7 9982
  5951 07e2 1506 f580 8592 125e 49c6 518e 0bb5 c1b3 2277 0764 74c6 072d cb31 4536 6338 e933 04d3
  8ce7 b231 ffe1 7406 8f35 c84c 5c40 506a b01c 6175 64f0 2449 ebd2 2fe5 0c1a 9a80 e4f4 331f 7225
  5c56 462d 5464 e2c3 62ba 093c 1ddf 797a 8f48 b2e0 c758
