version: 1
name: Keys
rules: rules.lua
tileset: tiles.yaml
levels:
  - easy.yaml
  - medium.yaml
  - hard.yaml
