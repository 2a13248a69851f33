version: 1
name: The Long Way Down
size: [8, 8]
layers:
  floor:
    legend: {"-": sky, "c": cloud, "=": shore, "#": rock, "~": surface, ",": water}
    rows: |
      -c---c--
      ==~~====
      #,,,####
      #,,,,,,#
      #,,,,#,#
      #,,,,,,#
      ##,,,,##
      ########
  mob:
    legend: {"@": player, "$": chest, "G": granite_e, "H": granite_w, "a": pine_s, "o": oak_e, "p": oak_w, "b": pine_n}
    rows: |
      ........
      ........
      ..@.....
      ...$....
      ..GH....
      ..a.op..
      ..b.....
      ........
