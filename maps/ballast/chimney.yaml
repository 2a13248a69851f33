version: 1
name: Chimney
size: [8, 9]
layers:
  floor:
    legend: {"-": sky, "c": cloud, "=": shore, "#": rock, "~": surface, ",": water}
    rows: |
      c---c---
      =====~~=
      ###,,,,#
      ##,,,,##
      #,,,,,,#
      #,,,,,,#
      ###,,,,#
      ###,####
      ########
  mob:
    legend: {"@": player, "$": chest, "G": granite_s, "H": granite_e, "I": granite_nw, "a": pine_s, "b": pine_n, "o": oak_es, "p": oak_w, "q": oak_n}
    rows: |
      ........
      .....G..
      ....HI..
      ....a...
      ....b$..
      ....op..
      ...@q...
      ........
      ........
