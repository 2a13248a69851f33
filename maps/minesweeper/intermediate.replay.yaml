version: 1
level: intermediate.yaml
seed: 0
status: won
moves: |
  open:13,13 open:10,13 open:11,12 open:9,12 open:10,12 open:11,11 open:10,11 open:9,11 open:13,1
  open:11,6 open:11,9 open:10,10 open:9,10 open:8,9 open:8,10 open:8,11 open:8,13 open:7,10
  open:0,15 open:4,13 open:4,15 open:5,14 open:5,15 open:5,13 open:6,15 open:7,14 open:7,15
  open:7,13 open:8,15 open:10,8 open:11,5 open:10,4 open:9,3 open:10,3 open:11,2 open:9,2 open:10,2
  open:2,2 open:1,2 open:0,2 open:7,1 open:8,1 open:10,1 open:11,1 open:3,1 open:1,1 open:2,1
  open:12,0 open:13,0 open:14,0 open:14,1 open:15,0 open:10,0 open:11,0 open:9,0 open:7,0 open:8,0
  open:6,0 open:2,0 open:4,0
digests: |
  6ac9 8530 8bab b019 3822 ca2c 44ac 17c8 a616 7c48 5e27 11aa 1c89 5a0b be4f c314 eb33 17af 2a99
  55a9 d2b8 8cea 17d7 780c 9244 69c9 b1f2 2558 e82d 8318 90af 1c6e 40c5 6ad5 9d72 6f30 df8e 1286
  e11b 12ce 662a 7d95 733e ec9a 4866 6469 a47b 5ee6 18da a62c 0006 4ff3 dc03 7163 382f 4996 a5e9
  388b e941 6844 812f
