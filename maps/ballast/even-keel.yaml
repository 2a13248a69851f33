version: 1
name: Even Keel
size: [8, 7]
params:
  tip: Equal cells balance. The chest counts as one cell of stone.
layers:
  floor:
    legend: {"-": sky, "c": cloud, "=": shore, "#": rock, "~": surface, ",": water}
    rows: |
      --c---c-
      =====~==
      ##,,,,,#
      #,,,,,,#
      #,,,####
      #,,,####
      ########
  mob:
    legend: {"@": player, "$": chest, "G": granite_s, "H": granite_n, "o": oak_e, "p": oak_w}
    rows: |
      ........
      ........
      ..G.....
      ..H..$@.
      ..op....
      ........
      ........
