version: 1
name: Dead Weight
size: [8, 8]
params:
  tip: When stone presses on wood, the kind with more cells wins.
layers:
  floor:
    legend: {"-": sky, "c": cloud, "=": shore, "#": rock, "~": surface, ",": water}
    rows: |
      ---c---c
      ====~~==
      ##,,,,,#
      #,,,,,,#
      #,,,,,,#
      #,,,,###
      #,,,,###
      ########
  mob:
    legend: {"@": player, "$": chest, "G": granite_es, "H": granite_sw, "I": granite_ne, "J": granite_nw, "o": oak_s, "p": oak_e, "q": oak_nw}
    rows: |
      ........
      ........
      ....GH..
      ....IJ@.
      ....o$..
      ...pq...
      ........
      ........
