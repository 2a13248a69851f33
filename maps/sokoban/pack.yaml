version: 1
name: Sokoban
rules: sokoban
title_screen:
  text: Ten warehouses to put in order. You can push a box, but never pull it.
ending:
  title: Lights out
  text: The last box is on its goal, and the warehouse is closed for the night.
levels:
  - first-day.yaml
  - after-you.yaml
  - back-door.yaml
  - staircase.yaml
  - serving-hatch.yaml
  - snail.yaml
  - queue.yaml
  - beehive.yaml
  - top-shelf.yaml
  - closing-time.yaml
