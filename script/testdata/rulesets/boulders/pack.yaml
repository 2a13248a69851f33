version: 1
name: Boulders
rules: rules.lua
tileset: tiles.yaml
levels:
  - easy.yaml
  - medium.yaml
  - hard.yaml
