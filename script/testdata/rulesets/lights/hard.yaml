version: 1
name: Lights, hard
size: [5, 5]
layers:
  floor:
    legend: {"O": lit}
    rows: |
      OOOOO
      OOOOO
      OOOOO
      OOOOO
      OOOOO
