version: 1
name: Ice
rules: rules.lua
tileset: tiles.yaml
levels:
  - easy.yaml
  - medium.yaml
  - hard.yaml
