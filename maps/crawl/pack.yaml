version: 1
name: Crawl
rules: crawl
title_screen:
  text: A crown lies at the bottom of the dungeon, and a dragon lies on the crown.
ending:
  title: Out of the deep
  text: There is no deeper dungeon, but every new game digs a different one.
levels:
  - crown.yaml
  - deep.yaml
