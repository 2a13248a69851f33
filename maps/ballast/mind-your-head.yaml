version: 1
name: Mind Your Head
size: [6, 7]
params:
  tip: You cannot push up or down, but a piece stops against you.
layers:
  floor:
    legend: {"-": sky, "c": cloud, "=": shore, "#": rock, "~": surface, ",": water}
    rows: |
      --c-c-
      ==~===
      #,,###
      #,,,,#
      #,,,,#
      #,,,,#
      ######
  mob:
    legend: {"@": player, "$": chest, "o": oak_es, "p": oak_w, "q": oak_n}
    rows: |
      ......
      ......
      ......
      ...$..
      ...op.
      ...q@.
      ......
