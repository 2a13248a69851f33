version: 1
level: serving-hatch.yaml
seed: 0
status: won
moves: |
  right down up left left up left left down right down down right right down right right up left*3
  right right up up left left up left left down right down down right*3 up up left left right right
  down down left*3 up up right up left
digests: |
  6ac9 39f9 de6e 1a74 0bd4 5d5d f3a0 7308 0506 5b5f 9942 a6fa 1d38 9dd0 1b64 1615 ce92 258b dee3
  c08a 2978 0eae 9618 f710 4ee5 d9a0 a9b1 07cd 4b90 e475 f342 378b 9c9c bca9 419b fe23 9b85 5266
  0650 4d86 bcf0 b52d d655 d00d 0cac e455 2749 4af4 fb1f c819 f751 19b7 1a58 1339
