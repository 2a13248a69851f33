version: 1
level: easy.yaml
seed: 0
status: won
moves: |
  press:0,0 press:2,0 press:1,1 press:0,2 press:2,2
digests: |
  6ac9 900f 96ab 06ad f7d7 66b8
