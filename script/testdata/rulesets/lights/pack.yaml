version: 1
name: Lights
rules: rules.lua
tileset: tiles.yaml
levels:
  - easy.yaml
  - medium.yaml
  - hard.yaml
