version: 1
level: skull.yaml
seed: 0
status: won
moves: |
  open:12,5 open:13,4 open:13,5 open:11,6 open:10,6 open:12,6 open:11,7 open:15,10 open:16,10
  open:15,11 open:16,11 open:9,7 open:9,8 open:9,10 open:8,9 open:8,10 open:8,11 open:7,9 open:7,10
  open:7,11 open:8,8 open:6,11 open:6,12 open:5,11 open:5,12 open:5,13 open:6,13 open:5,14 open:9,13
  open:9,14 open:5,10 open:4,10 open:3,9 open:3,10 open:3,11 open:8,7 open:8,6 open:15,2 open:16,1
  open:16,2 open:17,1 open:15,3 open:16,3 open:17,3 open:19,3 open:6,2 open:6,4 open:5,3 open:5,4
  open:5,5 open:4,3 open:3,2 open:3,4 open:2,5 open:3,5 open:1,4 open:0,4 open:2,6 open:5,1 open:6,1
  open:7,1 open:17,4 open:14,5 open:15,4 open:15,5 open:16,5 open:18,4 open:17,6 open:18,6 open:18,7
  open:2,11 open:1,10 open:2,9 open:1,8 open:1,9 open:15,12 open:16,12 open:12,12 open:13,12
  open:15,13 open:14,14 open:15,14 open:14,15 open:17,10 open:11,13 open:18,9 open:18,10 open:18,11
  open:19,9 open:19,6 open:20,5 open:20,6 open:19,7 open:20,7 open:19,4 open:20,8 open:18,8
  open:20,9 open:11,14 open:10,15 open:10,14
digests: |
  74ec c339 4ccd 22c1 abe5 4ef1 55ce 4384 68eb 962c 2faf cc1c 5464 1b9f 6a57 c26f 8a8b 786b 8269
  8226 b4c8 f401 a344 d62a 941b 9d4e 9b59 8d65 707f 7b17 2b8f 2b2b 3e7e 8bed 973e 486c 7a12 df5b
  a9d2 3444 9e2a 65e5 5125 b83b 5dd5 2ee4 90c4 fe14 3c36 ebd1 a93d 21ce 73f6 6284 3571 df7f f9cd
  4bd8 166d b2c9 6374 2060 04ec 2bde 16dc 8337 a261 8ccd f267 5feb 114d 36c8 6420 495e 7551 959f
  55fd 7c28 7e80 621a 161b 23a4 d124 7eb7 c06f 8324 4ee0 56c4 cf6f 91f5 ab93 194a 6464 2ee3 f419
  418e 3ca5 bd74 c3c6 b089 4ddd 500d
