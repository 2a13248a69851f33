version: 1
level: queue.yaml
seed: 0
status: won
moves: |
  up left left down up right right down left down left right up up left down left down up right
  right down left down down left*4 up*3 right right down right down right down left up up left up
  right right up right right down left down left right up up left down left down down up up right
  right down left up left down
digests: |
  6ac9 8ac5 0642 d072 04a7 efb9 6d83 0760 1d21 33b7 69aa e1b0 763f b89e 775f 223d 0c69 089c 2cb2
  4ba5 e642 0d11 d70b 29b0 b6ad b274 0753 a4ff 7028 de2b 33ac 017e 7186 bd90 2976 47ce 47da 91b4
  7169 3f99 fa4e dbda 719d 3cfd ebef c6e9 1033 36b7 6c1f b3d9 fe9b 3d71 fcb6 3097 890a 1abb 0c47
  9dc3 7e59 d513 f96f 3361 a366 ffa6 8c4a e269 878d c438 c615 b3f7 0c1a
