version: 1
level: staircase.yaml
seed: 0
status: won
moves: |
  down down right right left left up up right right down down left down down right*3 up up left left
  down left down right right left up*4 left left down down right left up up right right down*3 left
  down right
digests: |
  6ac9 7b2b 917e 8316 af3e 4e84 950f 86e0 6330 db31 1a43 8de4 f48f a343 8cf3 2a21 0859 6cc6 b497
  3d71 6853 bf1b 3684 ab65 18bb 10ad b6bf 4dd4 4e23 daca 7998 da19 4f93 7659 26f7 db1c e4a6 b716
  c6a1 bce8 ddf8 2b47 24b1 2299 284e 3e23 425b 9c7f 0e7c
