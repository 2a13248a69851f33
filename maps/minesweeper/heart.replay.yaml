version: 1
level: heart.yaml
seed: 0
status: won
moves: |
  open:5,5 open:5,6 open:4,4 open:4,5 open:4,6 open:3,1 open:3,2 open:3,3 open:9,0 open:9,2 open:9,4
  open:10,3 open:10,4 open:10,5 open:11,4 open:11,5 open:7,8 open:7,9 open:7,11 open:7,12 open:6,10
  open:5,10 open:6,7 open:5,7 open:3,7 open:2,7 open:3,5 open:3,6 open:1,6 open:0,5 open:14,4
  open:2,4 open:13,3 open:14,3 open:12,3 open:2,3 open:2,2 open:0,2 open:1,1 open:2,0 open:10,0
  open:11,0 open:11,2 open:12,2 open:14,2
digests: |
  c15e ee54 0d18 5b83 f0fa dafb b019 3af1 7774 57e2 142c 7eb5 82c1 e6d2 2e64 1b07 e06e 9dac 4c90
  3b5f 1d42 c95c 0e2c e0d4 a051 6b28 ae67 6c6b a8a8 bb00 982f 1bbc 567c 2700 afb5 3660 46e0 58bb
  ce4a ff06 a9ff f6b2 496a 3bb3 c62a 7b5b
