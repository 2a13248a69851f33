version: 1
level: medium.yaml
seed: 0
status: won
moves: |
  press:1,0 press:3,1 press:0,2 press:2,3
digests: |
  6ac9 e1ae 6e71 c144 86df
