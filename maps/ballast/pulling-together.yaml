version: 1
name: Pulling Together
size: [7, 8]
params:
  tip: Wood adds up, and lifts stone too.
layers:
  floor:
    legend: {"-": sky, "c": cloud, "=": shore, "#": rock, "~": surface, ",": water}
    rows: |
      ---c--c
      ====~~=
      ##,,,,#
      ##,,,,#
      #,,,,,#
      #,,,#,#
      ##,,,,#
      #######
  mob:
    legend: {"@": player, "$": chest, "G": granite, "o": oak_e, "p": oak_w, "a": pine}
    rows: |
      .......
      .......
      .......
      ...$...
      ...G...
      ..op...
      ....a@.
      .......
