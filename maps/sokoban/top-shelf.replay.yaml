version: 1
level: top-shelf.yaml
seed: 0
status: won
moves: |
  right down right up right up up right right down down left down left up left left down down right
  up left up right down right right up right right down left left up right up up left*3 down down
  right up left up right down down right down right up left*4 down down right up left up right down
  right up right right up down down left left up up down left left down down right up left up right
  down right up
digests: |
  6ac9 478a 35dc 45f3 32e7 fb5d eaa6 67d0 39ad 1711 5d67 0cf1 4ddd a832 50e4 bd8c 20a0 a41c 5154
  beeb 1b6f 8721 fa51 9d69 1abf 5ec6 5916 efcb c06a 0774 2923 6983 0085 d8c7 259d 913d a830 d1e9
  258b 608d 7175 717f 66ca 7128 6c71 b8f0 c560 8722 1f58 bb7d 3c3d df0b 27f9 4784 553e d61e 5f7e
  d966 a66b aac6 f79f 3ad4 51c9 6174 cadc 29eb ad90 3836 9824 5f03 e8ff 41f0 36c8 64a3 7108 cab8
  4ed6 cc63 ccf6 8bac 307c 8c00 6641 bfb0 857f caef e1a8 18d2 d3dd 70cd
