version: 1
level: beginner.yaml
seed: 0
status: won
moves: |
  open:7,7 open:4,4 open:4,5 open:4,6 open:4,8 open:3,7 open:3,8 open:2,7 open:2,8 open:2,6 open:3,6
  open:0,6 open:3,5 open:0,5 open:0,4 open:6,3 open:5,3 open:1,3 open:0,3 open:6,2 open:7,2 open:1,2
  open:6,1 open:7,1
digests: |
  6ac9 328d c7c8 fc40 d8a3 ea49 a536 7a53 7ba5 6277 edd6 b9c4 30a8 b665 a7a3 2ba0 c1e9 b204 f3c2
  cd16 6512 ae86 8641 4563 09a6
