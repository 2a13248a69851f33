version: 1
name: The Moon Is Late
rules: adventure
levels:
  - village.yaml
story: true
title_screen:
  text: |
    The sun went down on time. The Moon has not come up.
    Somebody will have to go and ask her why.
ending:
  title: Moonrise
  text: |
    She rose late, and she has not missed a night since.

    The almanac calls it a misprint. The village knows better, and looks up more often than it did.

    Some nights, if you look closely, she appears to have legs.
