version: 1
name: Second Descent
size: [9, 9]
layers:
  floor:
    legend: {"-": sky, "c": cloud, "=": shore, "#": rock, "~": surface, ",": water}
    rows: |
      ----c---c
      =~~======
      #,,,,,,,#
      #,,,,,,,#
      #,,,,,,,#
      #,,,,,,,#
      ##,,,,###
      ###,,,###
      #########
  mob:
    legend: {"@": player, "$": chest, "G": granite_es, "H": granite_w, "I": granite_e, "J": granite_nw, "o": oak_es, "p": oak_w, "q": oak_n}
    rows: |
      .........
      .@.......
      .........
      ....GH...
      ...IJ....
      ..op..$..
      ..q......
      .........
      .........
