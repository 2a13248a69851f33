version: 1
level: easy.yaml
seed: 0
status: won
moves: |
  down right right up left down left right down
digests: |
  d1fd 2bb3 0ca2 8391 abac 7baf 103b 1c4b 8cd0 1a98
