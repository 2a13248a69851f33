version: 1
name: Minesweeper
rules: minesweeper
ending:
  title: All clear
  text: You have reached the end of the spiral. For a new challenge, try a custom game with knight's moves or joined edges.
levels:
  - beginner.yaml
  - intermediate.yaml
  - expert.yaml
  - heart.yaml
  - ring.yaml
  - cat.yaml
  - islands.yaml
  - skull.yaml
  - spiral.yaml
