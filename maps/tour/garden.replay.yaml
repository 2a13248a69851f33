version: 1
level: garden.yaml
seed: 0
status: won
moves: |
  down down right*14 up*4 right*3 left up left left
digests: |
  6ac9 0b3c 91c5 32b5 89db 90f1 74d6 e7c4 d4e8 e05c 915d d266 a034 a288 996e 25b4 83e7 f1fc a988
  9d2f dacb e032 822a f26f 386c c674 3393 637c
