version: 1
level: ring.yaml
seed: 0
status: won
moves: |
  open:4,4 open:4,5 open:4,6 open:3,5 open:3,6 open:3,7 open:4,7 open:3,4 open:3,3 open:4,2 open:2,2
  open:2,6 open:2,7 open:1,5 open:1,6 open:1,7 open:1,9 open:2,9 open:3,9 open:4,8 open:4,9
  open:3,10 open:4,10 open:5,10 open:2,10 open:1,11 open:2,11 open:3,11 open:2,12 open:3,12
  open:0,10 open:4,12 open:5,11 open:6,11 open:3,13 open:2,14 open:3,14 open:4,14 open:5,14
  open:7,14 open:8,14 open:4,15 open:6,15 open:4,1 open:11,1 open:11,5 open:12,4 open:12,5 open:11,6
  open:12,6 open:11,3 open:12,2 open:12,3 open:12,1 open:13,3 open:13,4 open:13,6 open:14,5
  open:14,6 open:13,7 open:14,7 open:12,8 open:13,8 open:14,8 open:12,9 open:11,12 open:11,13
  open:11,15 open:10,11 open:10,12 open:10,13 open:9,13 open:9,14 open:16,7 open:16,6 open:15,5
  open:14,4 open:15,4 open:9,15 open:8,16 open:7,16 open:8,15 open:9,16 open:10,16
digests: |
  b2ac 9472 cf1f 8cec 4e27 d5ff be0a aa6e 6707 8f35 47ca b845 8688 97b4 0720 5fed 9de3 7f20 6cf2
  3707 67f1 d87d e687 9759 ee92 57d1 765c 6fb4 6241 fe4f eb2a 973b e8d2 e1be 38f9 08ef e31e 6fa6
  0b9b 29ee 95fd 53f7 ec46 8a48 d16e 6124 aa84 b83d 6ef6 9f15 d478 5f03 8545 a168 d4a5 d935 53c1
  df29 9011 2e15 de01 dbf8 be7c 0da4 ff4f d119 7a4a b34f a9f2 f9de e58b f156 2b86 e034 373f ff39
  2832 af66 d1d2 ce62 826c 7382 9d56 c973 7d30
