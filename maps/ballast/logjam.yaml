version: 1
name: Logjam
size: [9, 8]
layers:
  floor:
    legend: {"-": sky, "c": cloud, "=": shore, "#": rock, "~": surface, ",": water}
    rows: |
      --c----c-
      =~~~~~===
      #,,,,,###
      #,,,,,,##
      #,,,,,,,#
      ##,,,,,,#
      #####,,##
      #########
  mob:
    legend: {"@": player, "$": chest, "G": granite_s, "H": granite_ne, "I": granite_w, "o": oak_s, "a": pine_e, "b": pine_w, "p": oak_ne, "q": oak_w}
    rows: |
      .........
      .........
      ...G.....
      ..@HI.$..
      ...o.ab..
      ...pq....
      .........
      .........
