# Every later release must open this file. Never change it.
version: 1
name: First version
rules: walk
tileset: tiles.yaml
levels:
  - cellar.yaml  # the only one
