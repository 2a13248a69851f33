version: 1
name: Lights, medium
size: [4, 4]
layers:
  floor:
    legend: {"O": lit}
    rows: |
      OOOO
      OOOO
      OOOO
      OOOO
