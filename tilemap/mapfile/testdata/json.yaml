{
  "version": 1,
  "size": [3, 2],
  "layers": {
    "floor": {"legend": {"#": "wall"}, "rows": "###\n#.#\n"},
    "mob": {"cells": [
      {"at": [1, 1], "tile": "player"}
    ]}
  }
}
