version: 1
level: expert.yaml
seed: 0
status: won
moves: |
  open:26,13 open:23,13 open:23,14 open:23,15 open:24,15 open:26,15 open:27,15 open:14,13 open:17,12
  open:16,12 open:13,12 open:14,12 open:18,11 open:16,11 open:17,11 open:15,11 open:27,10 open:17,10
  open:18,10 open:16,10 open:15,10 open:12,11 open:12,12 open:12,13 open:11,11 open:13,10 open:27,9
  open:28,9 open:28,10 open:28,11 open:13,9 open:11,9 open:28,8 open:15,8 open:13,8 open:12,8
  open:10,8 open:11,8 open:25,7 open:26,7 open:12,7 open:22,6 open:23,6 open:15,6 open:8,8 open:7,8
  open:22,5 open:23,5 open:24,5 open:24,6 open:25,5 open:25,6 open:27,6 open:26,5 open:14,5
  open:15,5 open:16,5 open:18,5 open:19,5 open:17,4 open:18,4 open:19,4 open:15,4 open:16,4
  open:14,4 open:13,4 open:14,3 open:16,3 open:17,3 open:20,3 open:6,6 open:6,8 open:5,5 open:5,6
  open:5,7 open:19,2 open:20,2 open:21,2 open:21,3 open:21,4 open:24,4 open:25,4 open:24,3 open:25,3
  open:26,3 open:23,3 open:22,3 open:23,2 open:24,2 open:26,2 open:13,2 open:14,2 open:15,2
  open:19,1 open:20,1 open:21,1 open:23,1 open:24,1 open:26,1 open:27,1 open:27,2 open:27,5
  open:28,4 open:28,6 open:28,7 open:29,2 open:29,1 open:18,1 open:18,2 open:13,1 open:14,1
  open:17,2 open:8,1 open:9,1 open:10,1 open:6,1 open:5,1 open:4,4 open:4,5 open:4,6 open:4,8
  open:3,7 open:3,8 open:5,8 open:3,9 open:4,9 open:5,9 open:8,9 open:4,10 open:5,10 open:3,11
  open:2,10 open:2,11 open:4,11 open:5,11 open:2,12 open:7,10 open:8,10 open:9,11 open:9,12
  open:9,14 open:8,13 open:8,14 open:10,14 open:11,14 open:12,15 open:11,15 open:10,15 open:8,11
  open:8,12 open:7,11 open:7,14 open:3,5 open:2,7 open:2,9 open:1,8 open:1,9 open:1,10 open:1,12
  open:1,13 open:0,12 open:0,13 open:2,14 open:3,14 open:3,15 open:4,15 open:5,14 open:5,15
  open:6,15 open:0,11 open:0,10 open:0,8 open:0,7 open:1,5 open:1,4 open:0,4 open:2,2 open:9,0
  open:7,0 open:3,0 open:28,0 open:26,0 open:23,0 open:24,0 open:21,0 open:18,0 open:1,1 open:0,0
  open:1,0 open:2,0 open:29,7 open:29,9 open:29,11 open:28,14 open:28,12 open:29,13
digests: |
  6ac9 dc03 049d da6e 4f54 806a 8c08 356f ee22 ab23 05b7 b297 4792 091e 2376 6e02 4d9b 270e fc05
  df88 37cf 2e6e 2057 5e73 2766 fb65 0859 96b0 b961 5be8 c959 5872 af61 cbde 5a69 eec6 06f3 7692
  62a1 db8d e20c a519 1c5d d8be eea0 b0c3 639b df81 d5a9 636e 5e3b 89f2 5320 253e 8ad3 6987 9bc5
  04b8 d533 77f9 c98a 0084 5d10 c6da 0e24 7caa 3872 d7d2 8b2b a192 5caa dce7 90f4 ffac 940d ce91
  1aec 8851 e75e 36ea 77aa 4fb2 36d1 5c06 d66c 11cf f8cb d466 ea93 5115 08b5 e456 5e7c 442f d73c
  a772 7ee6 e23e 2f2b add0 6d39 1d31 2e1c ac9d e131 833d b6ae f4a1 1cc6 729b c76a 30e3 e733 bb62
  f00a 8bfe 6374 5948 6216 a200 4b89 0f0d 98a3 21be 52b5 b8f2 2a68 055f e696 043e a1b2 fa65 1198
  f66f 7c01 90fe 5bf6 459f 3abe e0c0 df85 7a43 f406 5640 4eb6 8b9e 7e6a 31a0 a64b 29b1 cd47 ae42
  05aa 2348 ecd2 aab9 239a 840a 64ab 69fc cbd8 fe5c 1f00 abe0 ec56 3f66 cfa0 312d 7ef0 f5c4 877b
  a982 f4d7 42b6 fa1c 5067 1c4a b798 8bb2 cff5 182f 3c4d fcf7 fe8f 03d0 03cb 68e8 75a8 6b43 9757
  53a2 1e59 7b14 fac7 625c c01a 3b20
