version: 1
name: Life
rules: life
title_screen:
  text: Draw some cells, and watch what becomes of them.
levels:
  - garden.yaml
  - soup.yaml
  - blank.yaml
  - labyrinth.yaml
  - frost.yaml
