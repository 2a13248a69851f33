version: 1
level: crown.yaml
seed: 0
status: won
moves: |
  down right*8 down right right down*6 right down right*4 down right*3 down up left up*6 right right
  up right up*4 right*9 down*10 right down right left down left*9 up left up*7 left*10 down*5 left*8
  up left down down up up right*4 up*3 right*10 down right*4 down*7 right down right*10 up*3 right
  up*8 wait right*4 up*3 right*11 up right*8 down right down up right*7 down right down*4 left
  down*3 left up right wait right fire right*4 drink right*3 up right right down*5 right left up*4
  left*7 up*7 left*7 down left down*5 right down right down down up up left up up left*7 up*5
  right*14 down*7 right*7 down*4 right down up up right up*6 left right*6 left wait right left wait
  right left wait right up wait down down right*5 down*9 left right right down*3 up up left*16 down
  up wait down up wait down left left down right wait left down wait left up left*3 right up*8
  left*9 right right left right left*5 right right wait left right wait left*3 right left*6 down
  left*3 down left down*4 drink up down*7 left left up left up*5 right right up*3 right*3 up up
  right up down up up left up down up down up down right up wait down right wait down right wait
  left down*4 left*9 up left down left left right*3 down down up*5 right right up*3 right*12 up
  right*4 drink right right down right right down wait right*3 down*4 left wait down up wait down up
  wait down up wait down*8 right down down left*4 up down down up down*5 left*3 down left up*4 right
  right down right*4 up*10 right up down down right*6 drink right*11 up*3 right*8 left wait right
  down wait up*4 right*6 down*11 fire drink up*3 drink up down fire*3 up down*3 up down*3
digests: |
  7666 34eb 9632 0056 1fab 13b1 674c 7aba 3a79 1b72 99e4 20cd 8405 72ac e771 4d9e c399 cdd6 dbc4
  831c 5776 f7d4 34c9 fdb2 0aae 132d 0360 fe5f 6887 c579 2fa9 3689 29c7 5cd8 5e29 8379 347b 5b3e
  e9db 4259 251e 3c71 5943 c1fa 5fa7 2327 1a17 8f2d a00c 19a6 6fb5 d30f 6b0a 446b 0026 f6e8 9dd5
  649a 7da2 e215 7cf1 9445 9acc e680 0619 9e46 2022 b268 f544 e2bf 083a faca 4426 b5a9 742e 2fc2
  909e fd53 0b9a aee5 2ecb 1598 8f6d dbdf a966 dfd7 20ba 00b9 24b6 84ae 394e eca5 d39d aa1a ebe7
  3d06 5624 6a96 f4d3 6875 9ed4 2d6d ba1e 1f7a 1ab0 a36d 5283 ac10 f554 6e57 4f33 3178 c200 09df
  f02a e40c dbf4 106a a7a3 11ee 933b bf31 781e c1a7 638a 07c9 383d 1536 d8e8 2086 5d51 4eaf 275a
  ce03 25de 2c49 622e 68f1 a6ab 532e 0b1a f17f 2b5a ed79 de91 b61c c134 0ad2 f3d4 ece7 1488 3eec
  037c 9d0b e87c 56e4 c56c 8223 b877 c8ea fd1f c392 6b77 defa 1c98 e052 7218 9cf8 18f9 34eb 8cff
  92df bd91 614e 69c4 8ecc 6981 792d 4a2f 7f6a e9a3 843b dee0 3601 5ed2 5ce3 9f65 2da5 09ac b616
  fb28 e12e 11fd fe16 d90b 8d8c cab0 c80a 3345 75f2 0b25 9e88 13e0 780a 67ae 2c05 a870 45c7 7596
  59a7 1d9a dc85 4b00 454a 95dd 2c23 453d 830d f319 58fb 2558 25fa ee06 ab63 61fb 294e 72d5 b7ab
  31c4 d046 c655 a6ef e0cf c964 b898 639c 109f 322e ef2f 8c92 340f 0388 bfd5 103b 2ff0 4916 5467
  a7ba 48be 1a0d 02aa ff2f efcd 3632 f856 04f0 ddb5 9e0b 01ae c640 82ff da2e 623e cc81 aa7b f648
  b90f 6b6f 2b5d 53c8 e6bc ffac db94 09af 4c12 4e90 f78f 19b9 f39d 654a 1a05 1bcf a5bc 9771 a31a
  f64a 8650 1a7d e75e 136d be0a 1f07 149b dcb5 4af8 8655 4de6 1bd7 c4f7 09ea ed90 df9e 5df3 0b15
  0e8a f957 e31b 7e6f 961d b68c 2cce 52b8 f5de 01a1 2211 f880 5980 3296 6c51 30ba a599 d32d 405a
  15dd 19a0 449c 1d89 45eb eda5 0fd6 7086 fb0c c129 5240 ff13 b556 3a7a 6335 edf2 ddf3 d3e3 ed6e
  ba2b 17e7 915a 5624 abbd 6b75 cf63 2594 0df5 bbc4 9fe8 1326 8982 8b54 f4f7 f8cd 28ae 8cfd 1b0c
  faf7 f728 177c a632 10af d165 0b0b c7e2 5ffc cc54 f7a5 f715 0dd4 5103 5d71 31d0 850a c1ec b919
  034a ea9f 8daa 1667 c057 ddae 690d a7f1 e37b 3fc3 51ae fb35 e780 85c8 09c2 feb8 992d b81d 9446
  0c43 0807 10d8 da7e 68ea 4852 7402 ba8a 6602 50c7 0af6 9233 6ea7 1c3e 2f96 c5e9 e4c1 1eb5 6847
  2385 2485 a651 1ba1 7d2d acc6 6be9 efae fb68 d88a af21 5cce f19b 5493 c960 f659 b60e 4c94 3aef
  ac1f af99 82c1 b242 22f4 414e 3a66 17de 1bd5 1666 bad7 c095 1c96 fb9d 6f55 ab8a 8004 1277 4b25
  f867 0499 3597 96de 589c 578e 014d ee19 4709 67d3 d839 cdfc b50e c7c2 c437 cf51 b4ee 4779 02cf
  c6d9 7476 7c1f 4ad3 0d77 3acc 4802 ccc4 fb77 7a65 43fc 0643 d6d1 f351 ffae 9ffa 53aa 6eec 1679
  30cf 8349 727c 097f 04bf c959 c3b6 8012 de6b 7ebb 721b 54cc 9f2b a736 4ea2 a437 9c9c 81a0 9128
  a561 268d 1749 7416 a9f4 122c 7f40 21fa e18e 7256 ff16 aad0 efb3 0d74 48fc 36a7 eece d1ec 6fa7
  c1a5 275d 9f87 1181 a7df a86f a214 0b37 e289 56e8 5047 842a 1530 dfc8 ad19 c110 76b4 be58 b5bf
  bfc6 6d5f 8fd2 0ed4 7853 fe7d 5f87 f4f5 17a8 08cd 78e9 edde e5b1 cad6 c0d0 4e40 8bea 747c a84c
  a8a7 0f50 603f a3ca 6443 ae9f f083 f607 e770 8771 6eb7 cd53 ca7e 92fd cbff cb38 3cf3 7e9d 8903
  89b6 b9e5 711d 2d23 69eb f35b de0d be53 16ef 1e8c a4f4 9696 8ddb 3743 1f43 c164 f0e2 63b1 273c
  ff5d f4c1 e8ea d732 5cae a39a 5b9f d8b7 de45 530d 3b2b f786 fd9f e277 860b 7e8e 4bde 1362 51ab
  32c9 1045 bac4 a376 5cd1 e485 4e35 9532 244c b2db 269f 7c06 8f31 44be 911e 1fc4 141d 09ae ed5f
  1fc4 4889 9c8e 48a5 dac5 370b 673e 33f7 0924 83cf 4072 e08b 2034 6b38 a44c 1f1c 1515 1530 cea6
  ca2f 994e 601e e072 af88 d54a e1d6 be7f 09a3 617e 1143 56e6 2b53 853d b52b 1d3c 0a3e f6fd 7652
  24ed 8fd3 6a73 8675 6a4e f955 2dc4 6651 3cbd 69c6 7bca 4c3b f547 b943 d5af f65d 7793 1750 bcfc
  6ddf 64e1 8a04 9cf2 0a62 9820 1e1b a415 e47e bbb4 a012 bb6d 8c55 091e f118 c108 0a0b 557b c2a8
  1645 8aba 33a7
