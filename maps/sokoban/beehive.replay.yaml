version: 1
level: beehive.yaml
seed: 0
status: won
moves: |
  down left left down left left up down right right up left left up left up up right down right
  right up right down down right down left left down left left up up down down right right up right
  up up left*3 down left left down right up right up right*3 down down left down left left up down
  right right up left up left up right down left down left left up right down right right up up left
  up left down right*3 up right down left left down down left up down left left up right
digests: |
  6ac9 8d4a 7244 1e7e 5932 f583 7ec8 99f6 3f03 affc 280a cbeb 4838 4bdd 95da 2121 96b5 e4a4 afdc
  5944 6da9 ebec e261 5764 8895 4a0d 9604 f888 eca0 d9cf 05ed 17a8 2631 fcc5 3a0e 8b73 0f14 5689
  8d2d d71a 158c 8c3a bf00 9a26 eb3b 645e 7fa2 5046 9e6b 65ed ed12 c923 62cb 06c9 19e9 8c1e be2a
  8d80 c404 1eb5 c133 655a 88b2 1b66 c9ec 2545 a4b3 d817 5fc2 aa65 d340 c0da 154c 316c b763 603b
  6c28 06cc 2ea2 aa9e 40d2 d449 fc58 6e4f e7d6 6322 2f32 3c40 f8b6 c831 94e7 acb3 f599 6924 fe84
  cf44 47bb d592 9ab7 4c7b 82e7 912f 07b3 dd3e 953b 366a
