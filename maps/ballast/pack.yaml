version: 1
name: Ballast
rules: ballast
title_screen:
  text: Stone sinks and wood floats. Raise the chest from each flooded cave.
ending:
  title: All ashore
  text: Every chest is out of the water.
levels:
  - flotsam.yaml
  - mind-your-head.yaml
  - dead-weight.yaml
  - even-keel.yaml
  - pulling-together.yaml
  - two-anchors.yaml
  - pedestal.yaml
  - relay.yaml
  - the-long-way-down.yaml
  - chimney.yaml
  - second-descent.yaml
  - logjam.yaml
