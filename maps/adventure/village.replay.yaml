version: 1
level: village.yaml
seed: 0
status: won
moves: |
  up up left left up left*12 up*4 up/1/1 right*4 up right right down*3 right*8 down right right up
  up left right down down left left up*3 right*4 up right down*4 right*4 up up right*3 right/3/2
  down*4 left left down*4 left*3 up*4 left left up left up*3 left*9 up*4 down*5 right*3 down down
  right*22 down down/1 up*4 right*12 down right*5 up/3/2 right*3 down right*5 up*3 down right*3 down
  right*5 right/3/1 right*3 left*9 up left*9 up left*10 up left up up left*11 up left*4 up left left
  up*6 up/3 left*9 up left*4 down left*3 up*5 left up left up left down right*5 up down right*5 up*6
  left*3 up left*5 down right*6 up up right up*3 right*4 right/3/1 down left*9 up
digests: |
  fc21 9a0f a5ba c178 7e11 f9f9 ce98 e17d cf87 4527 5680 5183 40dc 0e51 6cde 8173 d728 02f6 a696
  5516 762c bd6a 62ed b765 ca18 5f98 3b7a 5890 31bc 0197 cd86 4a5e 2ef2 73c9 7b9f 353f 817a 2a03
  1d8b 4099 5652 fb19 9f8d defb 3385 e55d dc59 5b7f a18b d98c f50e e620 ce18 5e8e 77f1 6084 fa8d
  b142 00b8 f9fd 629e 1b2a 224b 0711 039d 1161 7087 1ed2 53a1 e413 6af4 e180 cd2f c366 d769 3285
  09d4 5afe 9f67 d797 3057 4dac bfb5 8aa8 ed2c 2d1d 380a f91f edd0 6195 f96a 9f66 3107 ee0c 8037
  506d 0faf 7c9b 7eb3 f425 93be 0244 4ca4 f131 e37b 57a6 e9f7 d30b 557e 6ff5 8625 6179 9954 4fb4
  6f9e 8ce1 0c74 b950 8360 f45d e1ee e835 b14f 1336 eb5a 45db 76b8 10ac 2ea3 f131 6f23 3330 e833
  9505 903f cc5e dd10 7f78 4dea a2cd 4f9d 8b1d 2e05 69d1 ebbc 7ffb d555 2cae ba15 bf52 0389 ca21
  b6b1 2d71 51f4 e729 c2d7 1741 85ab 852a ae42 d7a0 7993 f9f8 bf97 4fc4 3cc3 fe14 e965 a778 79ce
  1778 4d1f 9d08 dae4 f877 8eb7 91ca 288f 3500 9525 a5d5 cc5a 2499 c6b6 319d ae69 b2bd ec22 f8af
  18bf a5e1 e210 a279 6a1a 1d41 b2b8 e33d 72a8 1621 8b70 4892 277f 424a 32de 662a be3a 618e e8f3
  b106 a8b2 65f1 b40d d41a 87ff e2cd 3665 a3aa de1a 385d 1756 f029 a25b 0069 7e5e f7b6 a38f 2cfb
  452e b822 f480 53b0 35b6 ed07 3d67 e472 a027 3175 d68d e068 9a4a 2b2d 7c84 5759 8886 1595 d420
  8e7c 9e40 ddcf ae9d f5c0 6c10 e2f5 e76a 6d55 7aae 4a7b 4541 bc4b 7bf4 2520 e364 c457 83f9 be91
  6889 fc9d 52fb 7c29 8a9f 7675 2c05 6f96 ab98 9564 52c1 842c 58a0 b5e2 ce17 9668 39bc 1ed8 0d99
  1bdf 712e 8876 0d8f e280 32b4 8d8f d161 cccf 594b e21e 3724 0047 3e32 69ea 3eba aca2 7ce4 2f3f
  94ce 1d1b 88e8 21ab ea2e a766 8dfe 80eb 3cf7 7494 fb55 b824 b1c1 32e4 5eb1 ccea 2f40 7988 b947
  1e43 1a42 18b5 419a 303c 0566 ba8b 901c dde1 03fe 1ca4 7ac5 fcc7 7a4d d605 7a16 e44a
