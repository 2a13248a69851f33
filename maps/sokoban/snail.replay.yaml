version: 1
level: snail.yaml
seed: 0
status: won
moves: |
  left left up up left left down down up up right right down down left down down right right up
  right up left up left up left left down left left down down right right left left up up right
  right down right down up left up left left down down right right down right left up*4 right right
  down right down left left down up right up up left left down down up left left down down right
  right
digests: |
  6ac9 349b 698a 57d7 4101 0282 3db4 677f 90d4 e1ee faa6 d7f5 f297 bf94 89f6 f42b 20bc c887 a902
  c227 c92e 32c4 d253 0686 b136 aa76 188a 2750 f95f a29b 9f20 14b3 3c33 2c52 6ed3 296e b6c7 6d3c
  21e0 1ed1 d385 2edb e488 612e 001f c1d2 5d02 ab18 4bee ddc2 8794 6716 936a 6e5e 6eb1 d6e8 5e00
  5038 cc97 a905 d782 dd2f 8d00 46ae 1696 89a8 6ff7 ac4b a068 b183 8a44 d064 969a 51a4 7ac6 4c73
  32bb 7e82 ef5a be99 b6f5 d475 c3ef 18db
