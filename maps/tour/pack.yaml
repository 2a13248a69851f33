version: 1
name: Tour
levels:
  - garden.yaml
