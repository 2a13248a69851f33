version: 1
name: Two Anchors
size: [9, 8]
layers:
  floor:
    legend: {"-": sky, "c": cloud, "=": shore, "#": rock, "~": surface, ",": water}
    rows: |
      --c----c-
      ====~~~~=
      ##,,,,,,#
      #,,,,,,,#
      #,,,,,###
      ####,,###
      ####,,###
      #########
  mob:
    legend: {"@": player, "$": chest, "G": granite_e, "H": granite_w, "S": slate_s, "T": slate_n, "o": oak_e, "p": oak_sw, "q": oak_n}
    rows: |
      .........
      .........
      ...GH....
      ...@S.$..
      ....T....
      ....op...
      .....q...
      .........
