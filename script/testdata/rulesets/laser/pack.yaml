version: 1
name: Laser
rules: rules.lua
tileset: tiles.yaml
levels:
  - easy.yaml
  - medium.yaml
  - hard.yaml
