version: 1
name: Sokoban
cell_size: [16, 16]
tiles:
  floor:
    glyph: " "
    bg: "#30353f"
    sprite:
      palette: &palette
        "k": "#1a1426"
        "1": "#29263e"
        "0": "#34314b"
        "2": "#3f3c58"
        "3": "#585878"
        "4": "#7a7e9c"
        "5": "#a9b0c6"
        "w": "#fffdf4"
        "a": "#3b2630"
        "b": "#5e3a34"
        "c": "#875638"
        "C": "#9c6a40"
        "d": "#b98048"
        "e": "#e0b070"
        "f": "#f9dcb0"
        "F": "#e8a07c"
        "g": "#16363a"
        "h": "#21543f"
        "i": "#357545"
        "I": "#3f8448"
        "j": "#5ca64c"
        "l": "#a0d25e"
        "n": "#254a8e"
        "o": "#3c88cc"
        "p": "#74c4ec"
        "s": "#9c2c3e"
        "t": "#dc4a44"
        "u": "#f58a3c"
        "y": "#ffd24f"
        "z": "#fff2a0"
        "_": "#0c081858"
      pixels: |
        2222222222222221
        2000000000000001
        2000000000000001
        2000000000002001
        2000000000000001
        2000200000000001
        2000000000000001
        2000000000000001
        2000000000000001
        2000000000000001
        2000000000020001
        2000000000000001
        2000010000000001
        2000000000000001
        2000000000000001
        1111111111111111
  wall:
    glyph: "▒▒"
    ascii: "##"
    fg: "#7f8aa6"
    bg: "#515b75"
    solid: true
    sprite:
      palette: *palette
      pixels: |
        4555555555555542
        5444444444444432
        5444444444454432
        5443444444444432
        5444444444444432
        5444444444444432
        5444444443444432
        5444544444444432
        5444444444444432
        5444444444444432
        5555555555555542
        3333333233333332
        3333333233333332
        2222222222222222
        3332333333323333
        1111111111111111
  goal:
    glyph: "··"
    ascii: ".."
    fg: "#8ff0a4"
    bg: "#25503a"
    layer: doodad
    sprite:
      palette: *palette
      frame_ms: 600
      frames:
        - pixels: |
            ................
            ................
            ..llllhhhhllll..
            ..lhhhhhhhhhhl..
            ..lhhhhhhhhhhl..
            ..lhhhhhhhhhhl..
            ..hhhhhjjhhhhh..
            ..hhhhjlljhhhh..
            ..hhhhjlljhhhh..
            ..hhhhhjjhhhhh..
            ..lhhhhhhhhhhl..
            ..lhhhhhhhhhhl..
            ..lhhhhhhhhhhl..
            ..llllhhhhllll..
            ................
            ................
        - pixels: |
            ................
            ................
            ..llllhhhhllll..
            ..lhhhhhhhhhhl..
            ..lhhhhhhhhhhl..
            ..lhhhhiihhhhl..
            ..hhhhillihhhh..
            ..hhhilwllihhh..
            ..hhhillllihhh..
            ..hhhhillihhhh..
            ..lhhhhiihhhhl..
            ..lhhhhhhhhhhl..
            ..lhhhhhhhhhhl..
            ..llllhhhhllll..
            ................
            ................
  box:
    glyph: "[]"
    fg: "#4a2c10"
    bg: "#dba04e"
    layer: mob
    sprite:
      palette: *palette
      pixels: |
        .kkkkkkkkkkkkkk.
        kffeeeeeeeeeeedk
        kfbeddddddddbdck
        kedbbbbbbbbbbdck
        kedbCCcCCcCeddck
        kedbCCcCCeedbdck
        kedbCCcCeedbCdck
        kedbCCceedbCCdck
        kedbCCeedbcCCdck
        kedbCeedbCcCCdck
        kedbeedbCCcCCdck
        kedeeeeeeeeeedck
        kebdddddddddbdck
        kcccccccccccccbk
        kbbbbbbbbbbbbbak
        .kkkkkkkkkkkkkk_
    over:
      goal:
        glyph: "<>"
        fg: "#0d3a1c"
        bg: "#5fd07c"
        sprite:
          palette: *palette
          pixels: |
            .kkkkkkkkkkkkkk.
            kzzllllllllllljk
            kzhljjjjjjjjhjik
            kljhhhhhhhhhhjik
            kljhhhhhhhhhjjik
            kljhhhhhhhwwhjik
            kljhhhhhhwwhIjik
            kljhwwhhwwhhIjik
            kljhhwwwwhhhIjik
            kljhhhwwhhhhIjik
            kljhhhhhhhhhIjik
            kljlllllllllljik
            klhjjjjjjjjjhjik
            kiiiiiiiiiiiiihk
            khhhhhhhhhhhhhgk
            .kkkkkkkkkkkkkk_
  player:
    glyph: "@"
    fg: "#ffffff"
    bg: "#3f6fd8"
    layer: mob
    sprite:
      palette: *palette
      frame_ms: 450
      frames:
        - pixels: |
            ......kkkk......
            .....kzzyyk.....
            ....kzyzyyuk....
            ...kzyyzyyuuk...
            ..kyyyyyyyuuuk..
            ...kbFFFFFFbk...
            ...kffkffkfFk...
            ...kffkffkfFk...
            ....kFffffFk....
            ...ktottttosk...
            ..kttoppooonsk..
            ..kffooooonFFk..
            ...kkoooonnkk...
            ..__konkkonk__..
            .___kcbkkcbk___.
            ..___kk__kk___..
        - pixels: |
            ................
            ......kkkk......
            .....kzzyyk.....
            ....kzyzyyuk....
            ...kzyyzyyuuk...
            ..kyyyyyyyuuuk..
            ...kbFFFFFFbk...
            ...kffkffkfFk...
            ...kffkffkfFk...
            ....kFffffFk....
            ...ktottttosk...
            ..kffooooonFFk..
            ...kkoooonnkk...
            ..__konkkonk__..
            .___kcbkkcbk___.
            ..___kk__kk___..
    over:
      goal:
        glyph: "@·"
        ascii: "@."
        fg: "#ffffff"
        bg: "#3f6fd8"
        sprite:
          palette: *palette
          pixels: |
            ......kkkk......
            .....kzzllk.....
            ....kzlzlljk....
            ...kzllzlljjk...
            ..kllllllljjjk..
            ...kbFFFFFFbk...
            ...kffkffkfFk...
            ...kffkffkfFk...
            ....kFffffFk....
            ...ktottttosk...
            ..kttoppooonsk..
            ..kffooooonFFk..
            ...kkoooonnkk...
            ..__konkkonk__..
            .___kcbkkcbk___.
            ..___kk__kk___..
