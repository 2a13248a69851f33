version: 1
level: islands.yaml
seed: 0
status: won
moves: |
  open:4,15 open:5,14 open:5,15 open:6,14 open:7,13 open:6,12 open:6,11 open:4,10 open:2,10
  open:27,3 open:28,2 open:28,3 open:29,2 open:29,3 open:27,4 open:28,4 open:29,4 open:26,4
  open:25,5 open:24,4 open:24,5 open:26,5 open:27,5 open:26,6 open:23,4 open:21,4 open:21,5
  open:20,4 open:30,3 open:30,4 open:31,3 open:31,4 open:28,1 open:21,1 open:1,1 open:3,1 open:5,1
  open:1,2 open:1,3 open:3,0 open:4,0 open:0,3 open:0,4 open:5,0 open:6,2 open:6,5 open:6,0 open:7,0
  open:8,0 open:7,2 open:8,2 open:8,3 open:9,3 open:10,2 open:10,3 open:11,3 open:9,5 open:8,4
  open:8,5 open:8,6 open:7,4 open:5,7 open:4,6 open:4,7 open:2,6 open:18,7 open:17,6 open:16,6
  open:15,7 open:14,9 open:19,7 open:16,7 open:20,9 open:18,11 open:19,11 open:17,12 open:18,12
  open:19,12 open:21,10 open:21,9 open:16,11 open:15,12 open:16,12 open:15,13 open:14,10 open:14,11
  open:13,8 open:13,9 open:13,10 open:13,12 open:14,12 open:12,11 open:12,12 open:11,11 open:12,9
  open:12,10 open:10,10 open:11,9 open:10,9 open:11,8 open:14,7 open:13,7 open:26,10 open:25,12
  open:25,14 open:24,13 open:24,12 open:24,11 open:25,10 open:28,10 open:30,10 open:30,14 open:31,13
  open:29,15 open:30,12 open:31,12 open:31,11 open:28,9
digests: |
  d80a 3fa6 81ea abdf c2c3 3f81 865f 86d8 ad03 bc1d 30b6 01d1 d063 3e7d c1c7 2a53 0266 0a4d e02c
  341a eeb4 7b56 356d 5598 13f7 624f 5028 3d27 fdbe 1318 fb88 6d4b 8934 0749 08d7 7ded 8cda a815
  0de7 3f68 f203 a402 e5ac 9df2 9092 196c 405b 7896 9ebf f104 77b0 46d6 bf66 cc0d fca4 485b df50
  1ab0 72de 6414 74a2 82fb 3153 08a9 6c44 ce89 c02d 9637 4f44 5612 c5ce 727c 8ec5 bf25 e544 8e52
  2ea2 e56a 0046 913f 6f2f fc8f d7d0 fc36 a267 b4b8 e04b e4d8 737d abc2 09f1 11d7 618b 78c2 02a7
  6fd6 52a4 b349 d494 bc44 5eb8 5cc2 cff8 c397 f8a5 83e0 34ee a5ca d163 a19a b6cb 939d 6167 b936
  10ef 41da 7dc3 f7e7 4a34
