version: 1
name: Trials
author: Test Author
levels: [hall.yaml, field.yaml, clock.yaml, fog.yaml]
