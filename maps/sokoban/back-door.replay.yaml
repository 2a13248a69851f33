version: 1
level: back-door.yaml
seed: 0
status: won
moves: |
  down down right*3 left*3 up up right*3 down right right down down left up left up up left*3 down
  down right*4 down right up
digests: |
  6ac9 5975 3715 da61 2ae9 6445 6d28 79bb f555 d16b 6330 d41e 8b3e 0da9 b068 2899 05b2 b378 d161
  6e14 15c1 961e ac53 ac39 8898 3c5d ddd5 4057 b948 53bc 6a47 f97e 0f5b 60ca fdc5 8ec6
