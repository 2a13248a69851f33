version: 1
level: garden.yaml
seed: 0
status: playing
moves: |
  step*60
digests: |
  e363 b7a5 2248 0d0f 5fe5 281e 1109 51ee 71e7 520d 7f58 7273 6c6d 8167 8751 589a 92ed 03ca 81a9
  50e1 850e 2b81 db27 ddda 386f 7ff4 877c 7cd9 d6a0 7f8d 1803 1f0c 6a7a 2f81 841d 28fe 576a d6b6
  e6fb 765f fc66 5735 0736 334b b185 c32c b80d 9f15 6d75 b6be eb42 0ee8 9af6 e076 6e8d 075b 17a2
  375f 35ea 2081 ec60
