version: 1
name: Sample
tileset: tiles.yaml
levels: [yard.yaml]
