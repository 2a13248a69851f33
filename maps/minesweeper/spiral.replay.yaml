version: 1
level: spiral.yaml
seed: 0
status: won
moves: |
  open:5,0 open:7,0 open:10,0 open:11,2 open:12,1 open:12,2 open:12,0 open:13,0 open:13,1 open:14,2
  open:15,1 open:15,2 open:15,0 open:16,0 open:16,1 open:17,2 open:18,1 open:18,2 open:18,0
  open:19,2 open:19,0 open:20,0 open:21,0 open:20,1 open:21,1 open:21,2 open:22,2 open:22,0
  open:23,0 open:24,0 open:24,2 open:25,2 open:26,1 open:27,0 open:27,1 open:27,2 open:28,0
  open:28,3 open:29,2 open:30,2 open:31,1 open:31,2 open:30,3 open:31,3 open:29,3 open:31,4
  open:30,5 open:31,5 open:28,4 open:28,5 open:29,5 open:30,6 open:29,7 open:30,7 open:31,7
  open:30,8 open:31,8 open:29,8 open:28,7 open:28,8 open:31,9 open:30,10 open:29,10 open:31,10
  open:30,11 open:31,11 open:29,11 open:29,14 open:28,13 open:28,14 open:28,11 open:28,12 open:27,12
  open:27,13 open:26,14 open:25,13 open:25,14 open:24,12 open:25,12 open:23,12 open:23,13 open:22,12
  open:19,14 open:21,14 open:23,14 open:18,12 open:17,12 open:17,13 open:16,12 open:14,13 open:13,12
  open:13,13 open:13,14 open:12,13 open:12,14 open:12,12 open:10,12 open:8,12 open:7,12 open:3,8
  open:2,7 open:3,7 open:1,7 open:1,6 open:0,6 open:2,5 open:2,4 open:3,4 open:5,6 open:6,6 open:6,4
  open:7,4 open:8,4 open:8,5 open:8,6 open:9,5 open:9,6 open:10,4 open:11,5 open:12,4 open:12,5
  open:12,6 open:13,6 open:14,5 open:14,6 open:13,4 open:14,4 open:15,4 open:16,4 open:17,4
  open:16,5 open:17,5 open:16,6 open:17,6 open:18,6 open:19,5 open:19,6 open:18,4 open:19,4
  open:20,4 open:21,6 open:22,6 open:22,4 open:23,4 open:24,4 open:24,6 open:25,6 open:23,7
  open:24,7 open:25,7 open:23,8 open:24,8 open:25,8 open:22,8 open:26,6 open:26,5 open:26,9
  open:25,9 open:25,10 open:24,10 open:23,10 open:22,9 open:22,10 open:21,10 open:20,9 open:20,10
  open:21,8 open:19,8 open:18,8 open:18,10 open:17,10 open:15,10 open:14,10 open:13,9 open:13,10
  open:12,9 open:12,10 open:14,8 open:12,8 open:13,8 open:11,10 open:11,8 open:10,8 open:9,8
  open:9,9 open:8,8 open:8,9 open:7,10 open:6,9 open:7,9 open:6,10 open:6,8 open:5,10 open:5,8
digests: |
  342a 250f 41c0 5609 bbeb 138c f415 2aff c984 fc65 34ed 1757 3b00 2639 2abf 7d47 ba41 5fa2 ce74
  c470 7170 2809 0bee 0c8f b2d4 2180 dc7b be15 d4fc 243e 28be 0dad 3571 3481 6029 4c7e abfc d636
  89cd 4266 5436 db8a 6e14 9c77 a660 4f11 72c8 75f8 dbad 60e0 a8eb dfcf b01c 29fb 3e51 3952 c742
  b4a0 c67c dc84 f1e8 0b4a a6ad 1677 578d 7325 834e 8010 f946 6c20 93b3 2194 5f15 3b34 e127 463c
  7407 56eb bdea bd80 3ef3 3bcd d9ca c5a9 32d7 49c3 f6aa e414 ee85 af81 c825 999b 5838 40bc 7e3b
  b5a1 ea8f 841a 4b4e f052 e032 d165 4682 eb39 0bc5 b4a9 a326 489a e406 c07e 4333 4b4a ec2c 587c
  bdd9 095b 5c24 e597 5930 1cef 2327 a045 85f3 9735 3d6f 2cd5 dab3 be7f 6a0d 345d 3036 e90b 0b53
  81b8 59f1 cdc5 0d9c 3613 0329 fcf4 562f 073f 5beb 5b68 9079 b166 ac93 9f06 75ac 26a0 e773 5319
  18b9 84cc 2f9a 28c5 d146 b3b0 6d09 c12c 64fc ca19 452a 828b 0d40 e959 3afd 6dd7 0127 a1f5 496c
  ec9d 2dac ba7b eddf 479d d5fc a640 1c30 1f61 f8d8 cf5d 9494 3809 18a3 0a72 2dcd e018 5abf c5fc
  d456 8113 d352 2667 5e77
