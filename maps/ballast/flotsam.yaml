version: 1
name: Flotsam
size: [8, 7]
params:
  tip: Stone and the chest sink, and wood floats. Push the plank free.
layers:
  floor:
    legend: {"-": sky, "c": cloud, "=": shore, "#": rock, "~": surface, ",": water}
    rows: |
      -c---c--
      ====~~==
      ####,,##
      ####,,,#
      #,,,,,,#
      #,,,,,,#
      ########
  mob:
    legend: {"@": player, "$": chest, "o": oak_e, "p": oak_w}
    rows: |
      ........
      ........
      ........
      ....$.@.
      ...op...
      ........
      ........
