version: 1
level: cat.yaml
seed: 0
status: won
moves: |
  open:10,8 open:9,8 open:8,8 open:8,9 open:7,5 open:7,6 open:7,7 open:6,8 open:7,8 open:7,10
  open:6,9 open:6,10 open:8,10 open:6,11 open:7,11 open:8,11 open:9,10 open:6,5 open:15,4 open:15,5
  open:16,4 open:6,4 open:5,4 open:5,5 open:14,3 open:7,3 open:5,3 open:6,3 open:15,2 open:17,2
  open:5,2 open:4,2 open:16,1 open:4,1 open:3,3 open:17,1 open:11,10 open:12,10 open:11,11
  open:12,11 open:10,12 open:11,12 open:12,12 open:16,8 open:16,9 open:18,12 open:19,11 open:16,13
  open:14,11 open:14,13 open:11,13 open:12,13 open:11,14 open:12,14 open:10,14 open:9,13 open:9,14
  open:8,13 open:8,14 open:8,12 open:9,12 open:7,14 open:6,13 open:5,12 open:6,12 open:5,13
  open:5,11 open:5,8 open:17,7 open:18,7 open:18,6 open:18,4 open:18,3 open:18,1 open:18,0 open:19,3
  open:19,4 open:20,5 open:19,8 open:20,7 open:19,7 open:19,10 open:20,9 open:20,8 open:20,6
  open:4,11 open:3,10 open:4,13 open:3,12 open:2,12 open:1,10 open:1,9 open:1,8 open:3,8 open:4,7
  open:2,7 open:3,7 open:2,6 open:1,6 open:1,7 open:0,6 open:0,7 open:0,10 open:1,5 open:2,5
  open:3,4 open:1,4 open:2,4 open:2,3 open:1,3 open:1,2 open:2,1 open:1,1 open:2,0
digests: |
  eab2 396f cb71 de5e d93c 9f51 8d18 3b2c 6be9 59a1 60d8 680a 08fb 408b 9adc 0ecf 0f50 e8f2 b35d
  5820 7fda a738 fd6e 6c98 1d16 af35 a644 5181 e747 a9f6 b670 bfd2 c413 8e98 434d 175f 7d02 b493
  4ecc b423 7754 4a82 5b67 cc15 dc5b 71c8 4dc5 2f37 75c5 9e6e 4b36 6d19 819c c7a1 ca96 a44f 88b7
  5bcc f8fe 74d5 3bf1 b2eb e74a 5a85 ce74 8289 d93f eec5 dd6c 852d 83ff e2dd 7eac f512 0513 5331
  64be eca0 f59d 6051 c981 e227 c296 4aea 955b 98a8 d57f afd7 2590 31f3 7235 1bbe 42f5 ac06 568d
  5c73 c2af 4580 ec05 6a25 d5e6 cb3e 56ae 66b5 900e bc17 fd52 94d0 091b f19d eb79 c559 7009 dbaa
  d751
