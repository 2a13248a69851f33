version: 1
level: deep.yaml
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
  down wait up*4 right*6 down*11 fire up up drink up wait down up wait down*5 up*11 left*6 down*11
  left*3 down up left*5 right wait left up wait down right wait down down left*12 up up left*6 up
  left*4 up*4 down*4 up up wait up*7 right*9 down down right*11 up*3 right*12 down*12 left left up*3
  wait right up wait down up wait down*8 left down down left left down*3 right right wait right*5
  wait right right up right*3 down up right up drink down up up right*5 up wait up right wait left
  up wait up down up up right up up down up left down right up*4 down wait up right right up*4 left
  left right right down*4 right*9 up right up right up right right wait down up right wait right
  down left wait right left down left left down*3 right*3 down down left left up*4 right up left*3
  right right left right*5 down*5 right up wait down up wait down down wait down*3 left*3 down*3
  left*6 up wait fire fire up*3 left left up*5 down up up drink up*3 left up left*12 wait left left
  right*6 down*10 left*4 right left right left right left right left right left*6 down left*4 up*5
  right*4 down*4 right*10 down right*4 up*3 right*13 up right up right wait left up wait down up
  left up*5 wait left up wait left right wait left right right down down up left*11 down down left*8
  down*7 left left up up left left up*7 left*7 up left*4 right up right right down right up wait
  down up right down left right wait left down wait up down left left down*4 left down left down
  left left up*9 left*4 down down left wait left up*3 left up down up down left left right*12 down
  right*10 down left right right down wait right right down right right down left wait left drink
  down left down*5 left down*3 wait left down left*9 up left*4 up*21 left right right down*3 up down
  up down*4 right*7 up up right*5 down wait up down wait up*3 right*5 wait right right down down up
  down down up down up down*6 up wait down drink up down up down*4 right down down right*8 down down
  up up right right left right*4 up*3 right*3 up up down up down up up fire down fire*4 up drink
  down up*4 down up*5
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
  ff5d f4c1 e8ea d732 5cae a39a 5b9f d8b7 de45 530d 3b2b f786 fd9f e277 860b 0799 9a28 a957 fd40
  8f68 0b08 19c6 fd37 f685 ccb8 0708 b7e7 b25e ab69 24f3 0e2b 0801 87e7 8fae 4c97 0ac6 3a6d 17b5
  b50a e01a 6a0b 5457 c14b 361a c6ba 3d5f 1bc3 d731 ecc9 9d5f 933c c208 8b14 2a35 8531 c5bc 85f0
  bff6 2aa7 f64a c42a 7621 874a 5fca 8e88 1079 d779 8b7f 8b20 4c11 4367 2d0c 9828 5e25 165d 720e
  45cb 6980 e31c 9e84 4aa6 02dc ffd6 8be7 396a 1f41 7481 4d45 1030 335c 82f1 a368 b80b 86db 9cd8
  020f 71c5 ebf6 0b6a 7a57 c1c7 4273 7706 77e3 62c2 e0e0 1bbd 3513 2c7b 5607 6446 5d70 c7c1 f2d1
  1899 39cc dd2f 0ff1 0f2f 3a59 2bb8 a059 4847 8be3 cfaa 1a7d 67b1 169e d397 78e5 6f3e 22ca d346
  ddba d876 60aa cb1c 4625 820e 9222 7d94 1d57 9e1a ce3b 0253 2c98 a46a d979 b02a 8d1e 7448 6469
  6b35 0608 7044 2022 a0e7 de7e d932 f04e a29e 4ec1 6e4d 812e f09d 3e0e 997b 0981 b43a b71c ee48
  1e40 9f5e 4221 e6e0 3c87 9689 f4e5 bdff 3eda 75d7 244b 6b32 b9b2 1e7e 59d5 a2d6 f38a c2c9 eccd
  2dc1 456f debb e019 7163 1bd0 67da 45bf 6328 d74a bcfe 6c30 4ca4 d721 215c f2d1 697a 2dd6 a56c
  4667 c835 dbaf e50a 4737 ad0f d8ce 9800 39a5 759e 16e6 7501 df87 1f92 5783 f07e ccaf fa68 ed46
  4b55 fc62 ecc5 016f 1d3f 335d 0d3d 8bb4 32bb c9d0 e8e0 9023 2c85 55b1 b7ac 069a 3669 7850 918b
  460c b8ee 92af f339 5e7f 09c5 7b58 ef3b 27b1 a779 2d14 da06 6007 0d67 50e6 50be 75fc bc08 c11f
  fb02 7fe2 9653 8488 0cc1 5819 4ace ce9d 9bbe 4b23 2082 a0c0 3d80 fbfc 3b70 47a3 46fc 768e 08d9
  cbfb eb06 33b8 c8e7 479f e769 680e 7ac8 6cd8 a918 7ef8 18ad 9b3c f63e b7ba d86f 1851 287c 184a
  5c68 9f02 cb56 6e2c 04c8 f32e ca33 dcae 1fe7 be58 502c 622f e2ed 4a92 d5d8 1705 0863 7e46 8205
  c871 3069 b7e6 db44 aad8 e075 3bcf 568b 0356 3ac7 0e1c 95a1 b8c1 4a74 9b25 a323 c258 d866 8db5
  af3a 0c9f 0f38 c78e 6282 a93d e4e8 abdd 1918 7c11 176a d165 26de 0670 9465 c2d9 a175 1d59 a84c
  8785 cd4e 46d7 565d 4231 3a19 6a2c 4e87 5ca4 63a7 9d8e 4266 1f12 e65a c86a 64af d7ef 9276 e40f
  745b 8738 a116 ec01 0b20 5222 d567 580c 0da5 62da 0a3e c43f d717 f526 242f a668 9105 1aa9 9950
  72f3 b477 f068 f393 a9f2 1fe8 1382 8880 e34e 08f7 1ca9 7707 d188 28e3 80be 77e6 cd7f e406 2de8
  c1a4 cf2c b4af 1093 c100 58b5 b504 2e54 5d4b 9cb3 6517 3154 6d7b 2756 241f 2c97 7b80 db39 127c
  211a c03e cd97 b84c a22e d2fc 68fc c977 4f90 cb7f cdfb 82e9 1aa0 36ee 3bf7 fcbd 846a 09ab f698
  1bf5 9ec3 df3b 61e4 f16f 0886 2274 19cc a8f0 b0f8 b998 23b9 5f6f b8e8 6cc9 280a 4e66 c296 b996
  e95d 4c7d 5f6f fb1c 72ff 2d1e 7aae 912f bcf1 280f 0203 7d14 f2f8 dcd6 a80e f2bb 63f8 d26c 94fc
  d26c 94fc d26c 94fc d26c 94fc d26c 94fc c896 f3c7 b7b1 6a0c 82ce 3249 d847 b8f1 ec24 4c44 caa6
  bc96 1cbf 5e71 faca f87f db1b 9b95 7a94 f145 49fd c80f 4eee 07b7 f577 ff5a 3c53 182f ce7f 7e68
  aff8 be62 23b0 4715 a45a 7d9a 3275 cb19 c1fe d33e efa9 a20e 33b1 5b14 5eda 3962 795b 67db 04fe
  cefb f757 51e4 0d7e f5c4 39ee 7ed6 d0ae b451 eb54 65fc 6afb 4f90 3065 9cc8 3d61 8062 276a f707
  0279 1bcc bb4e d2f9 2f13 eacd 47c6 1841 2184 30c2 a52d a408 1b4c 44ff ddb0 5b0e 6aa0 effa c045
  ba82 7135 ab48 291e 04fd 481e afa8 4171 1218 bbe1 0f82 97ab 2365 c279 6a26 9e94 2aa0 f8e2 e708
  0524 973b a014 1b26 5d8c 49d3 b527 0dc8 dd52 1b40 a9f4 b8f9 2803 8c49 7557 ad1d 1728 3b02 1bec
  674c b71a 37cd 6872 04e3 da84 f930 07a7 866e 1778 9f1e 6e21 c462 3467 9fe5 4c06 0188 ddc7 619c
  7afb 9c2f 8c28 b5d8 b66d 2c8a 4eb7 3222 3a90 6235 88dc c604 6996 aaa0 ca53 9d23 88f7 4406 9734
  59ee 51f4 f47b 0f80 5ae4 de3c c4d0 0712 37b3 ff32 6a77 a0cf 8a87 6bc5 52ac d685 5dca 1d59 d9b7
  d207 a0a2 5dc2 19a1 a54b 7b7e 093e 9722 79e1 2c41 0e44 2c41 69ae b5a0 ee47 55d8 bc8f 52c1 59df
  d18a 33bd 77f5 80a8 6826 f77b 4211 7d6b c398 9711 7ad9 f635 d933 c2fe 0b35 9a88 193e 1110 2061
  8ea2 7ac7 654f 8539 15ec 25a9 f35b 6282 ed99 f777 fc56 929d d07e 94d6 6bf3 2621 08ad 446a d2c7
  8a84 276e 59cf 7a38 af3d 1c16 017f b7cd af21 43a8 d40f 458f feba 9328 0726 5fbc bb6a 48b6 2234
  22ef 8e0b c34a 00f6 cb0b ac88 359e 2860 3225 8704 5b78 cdd0 741a dc60 af4c e2ee 59db 097b 42f9
  b950 ef99 738d 347c a2d4 101c c90e a1a2 9230 1dee a913 12d1 9cfc b849 856e b849 856e f263 fe84
  4955 0a94 6dfa acb1 ea1f 8034 b370 3068 ce73 c9a2 dd1e 1516 b6c2 b3a2 a7de ca24 477f 029e 3f12
  aa6a 31f1 10b8 c2c4 e7cf 0e8e 3cd8 3b69 63f8 3115 7f3d a455 ce6e 8c73 1542 3092 5098 fc31 c07e
  22f3 e4a0 afec d3ae 181c c337 7c97 96cb dcf1 03e8 419e 7589 70e5 d1ae 604f 9be2 dd37 87d2 3ae1
  cf8e 9fd0 46ad 31bb 8ed8 0bda 8fec d646 d8b6 eafe 52ab 371e 4e57 0960 6cc3 1808 23ed f54c bd90
  b976 4843 7765 3d42 97a3 b210 8616 94f8 4f6a 8a7d 6d21 f970 68dd a13d d373 8df7 1e02 761a b754
  440c 65d7 1b70 a404 020b 851c ca65 bacf f7c3 ea25 48fd d3fb e7a1 9dba 6c74 e6fd
