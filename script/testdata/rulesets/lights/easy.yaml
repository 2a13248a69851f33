version: 1
name: Lights, easy
size: [3, 3]
layers:
  floor:
    legend: {"O": lit}
    rows: |
      OOO
      OOO
      OOO
