version: 1
name: Dungeon
cell_size: [16, 16]
tiles:
  # Ground
  floor:
    glyph: "·"
    ascii: "."
    fg: "#5c5568"
    bg: "#23202b"
    tags: [ground]
    sprite:
      palette: &palette
        "k": "#1a1426"
        "1": "#29263e"
        "0": "#34314b"
        "2": "#3f3c58"
        "3": "#585878"
        "4": "#7a7e9c"
        "5": "#a9b0c6"
        "6": "#d8dfea"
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
        "N": "#2c5ca6"
        "o": "#3c88cc"
        "p": "#74c4ec"
        "q": "#c2f0f6"
        "r": "#5c1e38"
        "s": "#9c2c3e"
        "t": "#dc4a44"
        "u": "#f58a3c"
        "y": "#ffd24f"
        "z": "#fff2a0"
        "v": "#4c2c78"
        "x": "#8c50c4"
        "P": "#d49af0"
        "K": "#f58fb0"
        "T": "#3cc8b4"
        "_": "#0c081858"
        "+": "#ffb34738"
        "~": "#c8d4ee48"
        "=": "#c8d4ee78"
        "%": "#c080ff50"
        "O": "#2a6442"
        "W": "#4a2e32"
      pixels: |
        2222222122222221
        2000000120000001
        2000000120000001
        2000000120002001
        2001000120000001
        2000000120000001
        0000000100000001
        1111111111111111
        2221222222212222
        0001200000012000
        0001200000012000
        0001200020012000
        0001200000012010
        0001200000012000
        0001000000010000
        1111111111111111
  cracked:
    glyph: "⌐"
    ascii: "`"
    fg: "#5c5568"
    bg: "#201d27"
    tags: [ground]
    sprite:
      palette: *palette
      pixels: |
        2222222122222221
        2000000120000001
        20000k0120000001
        20000k2120002001
        200100k120004301
        200000kk20001101
        00000k21kk000001
        1111k21112k11111
        222k222222k12222
        0001200000k12000
        00012000002kk000
        0001200020012000
        0001430000012010
        0001110000012000
        0001000000010000
        1111111111111111
  moss:
    glyph: "∴"
    ascii: ";"
    fg: "#6f9e58"
    bg: "#212b22"
    tags: [ground, soft]
    sprite:
      palette: *palette
      pixels: |
        OOOOOhOOOOOOOOOO
        OOOOOOOOOOOOOOOO
        OOOOOOOOOOhhOOOO
        OOOiiOOOOhhOOOOO
        OOiiiiOOOOOOOOOO
        OOOOOOOOOOOOOOOO
        hOOOOOOOOOOOOOiO
        OOOOOOOiOOOOOOOO
        OOOOOOOOOOOOOOOO
        OOOOOOOOOOOOOOOO
        OOOhhOOOOOiiOOOO
        OOhhOOOOOOOiiOOO
        OOOOOOOOOOOOOOOO
        OOOOOOiOOOOOOOOO
        OOOOOOOOOOOOOOhO
        OOOOOOOOOOOOOOOO
  boards:
    glyph: "──"
    ascii: "-"
    fg: "#2e2016"
    bg: "#46311f"
    tags: [ground]
    sprite:
      palette: *palette
      pixels: |
        bbbWccccccbbbbbb
        bbbWbbbbbbbbbbbb
        bbbWbbbbbbbbbbbb
        WWWWWWWWWWWWWWWW
        bbbbbbbbbccccbbb
        bccbbbbbbbbbbbbb
        bbbbbbbbbbbbbbbb
        WWWWWWWWWWWWWWWW
        ccbbbbbbbbbWcccc
        bbbbbbccbbbWbbbb
        bbbbbbbbbbbWbbbb
        WWWWWWWWWWWWWWWW
        bbccccbbbbbbbbbb
        bbbbbbbbbbbbbbbb
        bbbbbbbbbbbbbbbb
        WWWWWWWWWWWWWWWW
  carpet:
    glyph: "◦"
    ascii: "'"
    fg: "#b8604f"
    bg: "#54202a"
    tags: [ground, soft]
    sprite:
      palette: *palette
      pixels: |
        ssssrsssssssrsss
        ssssssssssssssss
        ssrsssrsssrsssrs
        sssstsssssssssss
        rsstdtssrssstsss
        sssstsssssssssss
        ssrsssrsssrsssrs
        ssssssssssssssss
        ssssrsssssssrsss
        ssssssssssssssss
        ssrsssrsssrsssrs
        sssssssssssstsss
        rssstsssrsstdtss
        sssssssssssstsss
        ssrsssrsssrsssrs
        ssssssssssssssss
  grass:
    glyph: '"'
    ascii: '"'
    fg: "#5fa04e"
    bg: "#1f3a22"
    tags: [ground, soft]
    sprite:
      palette: *palette
      pixels: |
        iiiiiiiiiiiiiiIi
        iiiiiiiiiiiiiiIi
        iiIiIiiiiiiiiiii
        iiiIiiiiiiiiiiii
        iiiiiiiiiIiiIiii
        iiiiiiiiiIiIiiii
        iiiiiiiiiihhiiii
        iiiiiiiiiiiiiiii
        iiiiiiiiiiiiiiiI
        iiiiIiiiiiiiiiii
        iiiiIiiiiiiiiiii
        iiiiiiiiiiIiIiii
        iiiiiiiiiiiIiiii
        Iiiiiiiiiiiiiiii
        iiiiiiiIiiiiiiii
        iiiiiiiiiiiiiiii
  meadow:
    glyph: ","
    ascii: ","
    fg: "#86b85a"
    bg: "#244226"
    tags: [ground, soft]
    sprite:
      palette: *palette
      pixels: |
        iiiiiiiiiiiiiiii
        iiiiiiiiiiiijiii
        iijijiIIiiijIiii
        iijijiiiiiiIiiii
        iiiIiiiiiiiiiiii
        iiiiiiiiiiiiiiii
        iiiiiiiliiiiiizi
        iiiiiiiIiiiiiiIi
        iiiiiiiiiiiiiiii
        iiiiiiiiiijijiii
        iliiiiiiiijijiii
        iIiiiijiiiiIiiii
        iiiiijIiiiiiiiii
        iiiiiIiiiiiiiiii
        iiiiiiiiiiiiiIIi
        iiiiiiiIIiiiiiii
  dirt:
    glyph: "∙"
    ascii: ":"
    fg: "#7d6142"
    bg: "#3a2c1e"
    tags: [ground]
    sprite:
      palette: *palette
      pixels: |
        CCCCCCCCCCCCCCCC
        CCCCCCCCCccCCCCC
        CCCCCCCCCCCCCdCC
        CCddCCCCCCCCCCCC
        CCccCCCCCCCCCCCC
        CCCCCCCCCCCCCCCC
        CCCCCcCCCCCCCccC
        CCCCCCCdCCCCCCCC
        CCCCCCCCCCCCCCCC
        CdCCCCCCCCCCCCCC
        CCCCCCCCCCCddCCC
        CCCCCCCCCCCccCCC
        CCCCccCCCCCCCCCC
        CCCCCCCCCCCCCCCC
        CCCCCCCCcCCCCCdC
        CCCCCCCCCCCCCCCC
  sand:
    glyph: "∵"
    ascii: ":"
    fg: "#d4bc7c"
    bg: "#6b5a35"
    tags: [ground, soft]
    sprite:
      palette: *palette
      pixels: |
        eeeeeeeefeeeeeee
        eeeeeeeeeeeeeeee
        eeeeeeeeeeeeeeee
        eeffeeeeeeeedeee
        eeeeeeeeeeeeeeee
        eeeeeeeeeeeeeeee
        eeeeeeeeeeeeeeee
        eeeeeeedeeeeeefe
        eeeeeeeeeeeeeeee
        efeeeeeeeeeeeeee
        eeeeeeeeeeeeeeee
        eeeeeeeeeeffeeee
        eeeedeeeeeeeeeee
        eeeeeeeeeeeeeeee
        eeeeeeeeeeeeeeee
        eeeeeeeeeeeeeeee
  ice:
    glyph: "╱"
    ascii: "/"
    fg: "#cdeefa"
    bg: "#3f6a80"
    tags: [ground]
    sprite:
      palette: *palette
      pixels: |
        pppppppppppppppp
        pppppppppppppppp
        ppppppqppppppppp
        pppppqppqppppwpp
        ppppwppqpppppppp
        pppqppqppppppppp
        ppqppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        ppppppppppppqppp
        pppopppppppqpppp
        ppppooppppqppppp
        ppppppopppppppqp
        pppppppppppppppp
        pppppppppppppppp
  bridge:
    glyph: "││"
    ascii: "="
    fg: "#3a2614"
    bg: "#7a5630"
    tags: [ground]
    sprite:
      palette: *palette
      pixels: |
        feaaaaaafeaaaaaa
        dceeeeeedceeeeee
        bbccccccbbcccccc
        CCCbCCCbCCCbCCCb
        ddCbddCbddCbddCb
        dbCbddCbdbCbddCb
        ddCbddCbddCbddCb
        ddCbddCbddCbddCb
        ddCbddCbddCbddCb
        ddCbddCbddCbddCb
        ddCbddCbddCbddCb
        ddCbdbCbddCbdbCb
        feCbddCbfeCbddCb
        dceeeeeedceeeeee
        bbccccccbbcccccc
        aaaaaaaaaaaaaaaa
  shallows:
    glyph: "~"
    ascii: "~"
    fg: "#8fd0ee"
    bg: "#24587a"
    tags: [ground, wet]
    sprite:
      palette: *palette
      frame_ms: 600
      frames:
        - pixels: |
            oooooooooooooooo
            oooooooooooooooo
            ooppoooooooooooo
            opooppoooooooooo
            oooooooooooooooo
            oooooooooooooooo
            oooooooooooooooo
            oooooooooooooooo
            oooooooooooooooo
            oooooooooooooooo
            oooooooooooqpooo
            oooooooooppoopoo
            oooooooooooooooo
            oooooooooooooooo
            oooooooooooooooo
            oooooooooooooooo
        - pixels: |
            oooooooooooooooo
            oooooooooooooooo
            oooqpooooooooooo
            oppoopoooooooooo
            oooooooooooooooo
            oooooooooooooooo
            oooooooooooooooo
            oooooooooooooooo
            oooooooooooooooo
            oooooooooooooooo
            oooooooooooooooo
            oooooooooopppooo
            oooooooooooooooo
            oooooooooooooooo
            oooooooooooooooo
            oooooooooooooooo

  # Barriers
  wall:
    glyph: "▒▒"
    ascii: "##"
    fg: "#8b849c"
    bg: "#575166"
    solid: true
    tags: [opaque]
    sprite:
      palette: *palette
      pixels: |
        5555554255555552
        5444444254444432
        4444444244443432
        4434444244444432
        3333333233333332
        2222222222222222
        5542555555525555
        4432544444325444
        4432444444324444
        3332333333323333
        2222222222222222
        5555554255555542
        5444443254444432
        4444343244444432
        3333333233333332
        1111111111111111
  rock:
    glyph: "▓▓"
    ascii: "%%"
    fg: "#5a4d42"
    bg: "#372f29"
    solid: true
    tags: [opaque]
    sprite:
      palette: *palette
      pixels: |
        WWWWbkaaaakkkkkW
        WWWWWbkkkWbbbbkW
        WWWWWakbbWWWWakW
        WWWWWakWWWWWWakW
        WWWWaakaWWWWWaka
        aaaakWbkWaWWWakk
        kkkWbWWbakWaakkk
        bkaWWWWWWbakWbbb
        WbkWWWWWWakbWWWW
        WakWWWWWWakWWWWW
        WakaWWaaaakWWWWW
        WWbkaakkkakaWWWW
        WWakkWbbbWbkaWWW
        aakabWWWWWWbkaWa
        kkbkaWWWWWWWbkak
        bbWbkaWWWWaaakkb
  hedge:
    glyph: "▒▒"
    ascii: "&&"
    fg: "#3f8a45"
    bg: "#1b4423"
    solid: true
    tags: [opaque]
    sprite:
      palette: *palette
      pixels: |
        giighgOOOggjjggh
        iOOhgOOOOhjOOOgg
        OOhhhgOOhhOOOOhg
        ghhhhgghgggOOhii
        hghjjgggjjgghiOO
        hhjOOOgjOOOggOOh
        hhOOOOhOOOOhgghh
        gggOOhhgOOhhiigh
        jjgghjjgghgiOOhg
        OOOgjOOOgggOOhhj
        OOOhOOOOhggghhhO
        OOhhgOOhhiigghgg
        ghgjjghgiOOhggjj
        OgjOOOggOOhhhjOO
        OhOOOOhgghhhhOOO
        hhgOOhhjgghgggOO
  water:
    glyph: "≈"
    ascii: "~~"
    fg: "#58a6e0"
    bg: "#15365c"
    solid: true
    tags: [wet]
    sprite:
      palette: *palette
      frame_ms: 450
      frames:
        - pixels: |
            NNNNNNNNNNNNNnnN
            NNNNNNNNNNNNNNNN
            NNooNNNNNNNNNNNN
            NonnooNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNnnnnNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNnnNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNNpoNNN
            NNNNNNNNNoonnoNN
            NNNNNNNNNNNNNNNN
            NNnnnnNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNNNNNNN
        - pixels: |
            NNNNNNNNNNNNnnNN
            NNNNNNNNNNNNNNNN
            NNNpoNNNNNNNNNNN
            NoonnoNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNnnnnNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNNnnNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNoooNNN
            NNNNNNNNNNNNNNNN
            NnnnnNNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNNNNNNN
        - pixels: |
            NNNNNNNNNNNNNnnN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNoooNNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNnnnnNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNnnNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNooNNNN
            NNNNNNNNNonnooNN
            NNNNNNNNNNNNNNNN
            NNnnnnNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNNNNNNN
  lava:
    glyph: "≈"
    ascii: "^^"
    fg: "#ffd25e"
    bg: "#a8320f"
    solid: true
    sprite:
      palette: *palette
      frame_ms: 500
      frames:
        - pixels: |
            uuttttuuuuuussss
            uttttttsuttuuuuu
            ttttttsuutttttuu
            ttttttsutttttttu
            ttttttsuttttttsu
            stttttsyttttttsu
            uttsssyzytttttsu
            ussuuuuyusttttss
            uyuuttttuussssuu
            tusttttttuuuuuut
            suutttttttyutttt
            ttuttttttsuttttt
            tsuttttttsuttttt
            tsustttttsuttttt
            tsuussstsuuttttt
            suuuuuussusstttt
        - pixels: |
            uuttttuuuuuussss
            uttttttsuttuuuyu
            ttttttsuutttttuu
            ttttttsutttttttu
            ttttttsuttttttsu
            stttttsuttttttsu
            uttsssuystttttsu
            ussuuuuuusttttss
            uuuuttttuussssuu
            tusttttttuuuuuut
            suutttttttyutttt
            ttuttttttyzytttt
            tsuttttttsyttttt
            tsustttttsuttttt
            tsyussstsuuttttt
            suuuuuussusstttt

  # Paint `rampart`, and each cell takes the variant that joins its neighbours.
  rampart:
    glyph: "□"
    ascii: "+"
    fg: "#b9b0cc"
    bg: "#353042"
    solid: true
    tags: [opaque, rampart]
    auto:
      joins: [door, door_open]
      tiles:
        n: rampart_ns
        e: rampart_ew
        s: rampart_ns
        w: rampart_w
        ns: rampart_ns
        ew: rampart_ew
        ne: rampart_ne
        es: rampart_es
        sw: rampart_sw
        nw: rampart_nw
        nes: rampart_nes
        esw: rampart_esw
        nsw: rampart_nsw
        new: rampart_new
        nesw: rampart_nesw
    sprite:
      palette: *palette
      pixels: |
        2222222122222221
        200kkkkkkkkkk001
        20k6666666666k01
        20k6555555554k01
        20k6533333354k01
        20k6534444454k01
        00k6534444454k01
        11k6534444454k11
        22k6555555554k22
        00k6666666664k00
        00k3333332333k00
        00k3333332333k00
        00k2222222222k10
        00k3323333333k00
        000kkkkkkkkkk000
        1111111111111111
  rampart_w:
    glyph: "═"
    ascii: "-"
    fg: "#b9b0cc"
    bg: "#353042"
    solid: true
    tags: [opaque, rampart]
    sprite:
      palette: *palette
      pixels: |
        2222222122222221
        kkkkkkkkkkkkk001
        6666666666666k01
        5555555555554k01
        3333333333354k01
        4444444444454k01
        4444444444454k01
        4444444444454k11
        5555555555554k22
        6666666666664k00
        3233333332333k00
        3233333332333k00
        2222222222222k10
        3333323333333k00
        kkkkkkkkkkkkk000
        1111111111111111
  rampart_ns:
    glyph: "║"
    ascii: "|"
    fg: "#b9b0cc"
    bg: "#353042"
    solid: true
    tags: [opaque, rampart]
    sprite:
      palette: *palette
      pixels: |
        22k6534444454k21
        20k6534444454k01
        20k6534444454k01
        20k6534444454k01
        20k6534444454k01
        20k6534444454k01
        00k6534444454k01
        11k6534444454k11
        22k6534444454k22
        00k6534444454k00
        00k6534444454k00
        00k6534444454k00
        00k6534444454k10
        00k6534444454k00
        00k6534444454k00
        11k6534444454k11
  rampart_ew:
    glyph: "══"
    ascii: "--"
    fg: "#b9b0cc"
    bg: "#353042"
    solid: true
    tags: [opaque, rampart]
    sprite:
      palette: *palette
      pixels: |
        2222222122222221
        kkkkkkkkkkkkkkkk
        6666666666666666
        5555555555555555
        3333333333333333
        4444444444444444
        4444444444444444
        4444444444444444
        5555555555555555
        6666666666666666
        3233333332333333
        3233333332333333
        2222222222222222
        3333323333333233
        kkkkkkkkkkkkkkkk
        1111111111111111
  rampart_ne:
    glyph: "╚═"
    ascii: "+-"
    fg: "#b9b0cc"
    bg: "#353042"
    solid: true
    tags: [opaque, rampart]
    sprite:
      palette: *palette
      pixels: |
        22k6534444454k21
        20k6534444454kkk
        20k6534444455666
        20k6534444455555
        20k6534444444333
        20k6534444444444
        00k6534444444444
        11k6534444444444
        22k6555555555555
        00k6666666666666
        00k3333332333333
        00k3333332333333
        00k2222222222222
        00k3323333333233
        000kkkkkkkkkkkkk
        1111111111111111
  rampart_es:
    glyph: "╔═"
    ascii: "+-"
    fg: "#b9b0cc"
    bg: "#353042"
    solid: true
    tags: [opaque, rampart]
    sprite:
      palette: *palette
      pixels: |
        2222222122222221
        200kkkkkkkkkkkkk
        20k6666666666666
        20k6555555555555
        20k6533333333333
        20k6534444444444
        00k6534444444444
        11k6534444444444
        22k6534444455555
        00k6534444455666
        00k6534444454333
        00k6534444454333
        00k6534444454222
        00k6534444454233
        00k6534444454kkk
        11k6534444454k11
  rampart_sw:
    glyph: "╗"
    ascii: "+"
    fg: "#b9b0cc"
    bg: "#353042"
    solid: true
    tags: [opaque, rampart]
    sprite:
      palette: *palette
      pixels: |
        2222222122222221
        kkkkkkkkkkkkk001
        6666666666666k01
        5555555555554k01
        3333333333354k01
        4444444444454k01
        4444444444454k01
        4444444444454k11
        5555544444454k22
        6665544444454k00
        3236534444454k00
        3236534444454k00
        2226534444454k10
        3336534444454k00
        kkk6534444454k00
        11k6534444454k11
  rampart_nw:
    glyph: "╝"
    ascii: "+"
    fg: "#b9b0cc"
    bg: "#353042"
    solid: true
    tags: [opaque, rampart]
    sprite:
      palette: *palette
      pixels: |
        22k6534444454k21
        kkk6534444454k01
        6665544444454k01
        5555544444454k01
        3334444444454k01
        4444444444454k01
        4444444444454k01
        4444444444454k11
        5555555555554k22
        6666666666664k00
        3233333332333k00
        3233333332333k00
        2222222222222k10
        3333323333333k00
        kkkkkkkkkkkkk000
        1111111111111111
  rampart_nes:
    glyph: "╠═"
    ascii: "+-"
    fg: "#b9b0cc"
    bg: "#353042"
    solid: true
    tags: [opaque, rampart]
    sprite:
      palette: *palette
      pixels: |
        22k6534444454k21
        20k6534444454kkk
        20k6534444455666
        20k6534444455555
        20k6534444444333
        20k6534444444444
        00k6534444444444
        11k6534444444444
        22k6534444455555
        00k6534444455666
        00k6534444454333
        00k6534444454333
        00k6534444454222
        00k6534444454233
        00k6534444454kkk
        11k6534444454k11
  rampart_esw:
    glyph: "╦═"
    ascii: "+-"
    fg: "#b9b0cc"
    bg: "#353042"
    solid: true
    tags: [opaque, rampart]
    sprite:
      palette: *palette
      pixels: |
        2222222122222221
        kkkkkkkkkkkkkkkk
        6666666666666666
        5555555555555555
        3333333333333333
        4444444444444444
        4444444444444444
        4444444444444444
        5555544444455555
        6665544444455666
        3236534444454333
        3236534444454333
        2226534444454222
        3336534444454233
        kkk6534444454kkk
        11k6534444454k11
  rampart_nsw:
    glyph: "╣"
    ascii: "+"
    fg: "#b9b0cc"
    bg: "#353042"
    solid: true
    tags: [opaque, rampart]
    sprite:
      palette: *palette
      pixels: |
        22k6534444454k21
        kkk6534444454k01
        6665544444454k01
        5555544444454k01
        3334444444454k01
        4444444444454k01
        4444444444454k01
        4444444444454k11
        5555544444454k22
        6665544444454k00
        3236534444454k00
        3236534444454k00
        2226534444454k10
        3336534444454k00
        kkk6534444454k00
        11k6534444454k11
  rampart_new:
    glyph: "╩═"
    ascii: "+-"
    fg: "#b9b0cc"
    bg: "#353042"
    solid: true
    tags: [opaque, rampart]
    sprite:
      palette: *palette
      pixels: |
        22k6534444454k21
        kkk6534444454kkk
        6665544444455666
        5555544444455555
        3334444444444333
        4444444444444444
        4444444444444444
        4444444444444444
        5555555555555555
        6666666666666666
        3233333332333333
        3233333332333333
        2222222222222222
        3333323333333233
        kkkkkkkkkkkkkkkk
        1111111111111111
  rampart_nesw:
    glyph: "╬═"
    ascii: "+-"
    fg: "#b9b0cc"
    bg: "#353042"
    solid: true
    tags: [opaque, rampart]
    sprite:
      palette: *palette
      pixels: |
        22k6534444454k21
        kkk6534444454kkk
        6665544444455666
        5555544444455555
        3334444444444333
        4444444444444444
        4444444444444444
        4444444444444444
        5555544444455555
        6665544444455666
        3236534444454333
        3236534444454333
        2226534444454222
        3336534444454233
        kkk6534444454kkk
        11k6534444454k11

  # Doodads
  door:
    glyph: "▐▌"
    ascii: "+"
    fg: "#c98d4b"
    solid: true
    layer: doodad
    tags: [opaque]
    on_bump: map.set("doodad", event.x, event.y, "door_open")
    sprite:
      palette: *palette
      pixels: |
        5555555555555554
        5443kkkkkkkk3443
        543kddcddcdck443
        43kdCCbdCbdCck43
        33kdCCbdCbdCck32
        55k4544454443k54
        54k2222222222k43
        43kdCCbdCbdCck43
        33kdCCbdCbyyck32
        55kdCCbdCbyuck54
        54kdCCbdCbbbck43
        43k4544454443k43
        33k2222222222k32
        55kdCCbdCbdCck54
        43kcccbccbccbk43
        22kkkkkkkkkkkk22
  door_open:
    glyph: "▏▕"
    ascii: "'"
    fg: "#c98d4b"
    layer: doodad
    sprite:
      palette: *palette
      pixels: |
        5555555555555554
        5443kkkkkkkk3443
        543kck______k443
        43kdCk_______k43
        33kdCk_______k32
        55k44k.......k54
        54kdCk.......k43
        43kdCk.......k43
        33kdCk.......k32
        55kdCk.......k54
        54kdCk.......k43
        43k44k.......k43
        33kdCk.......k32
        55kcbk.......k54
        43kck........k43
        22kk.........k22
  sign:
    glyph: "¶"
    ascii: "?"
    fg: "#f0d9a0"
    solid: true
    layer: doodad
    props:
      text: {type: text, default: "", help: What the sign says}
    on_bump: game.say(event.props.text)
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ..kkkkkkkkkkkk..
        .keeeeeeeeeeedk.
        .kedddddddddCck.
        .kedbbbdbbbbdck.
        .keddddddddddck.
        .kedbbbbdbbddck.
        .kdddddddddddck.
        .kcccccccccccck.
        ..kkkkkbbkkkkk..
        ......kdck......
        ......kdck......
        ....__kdck__....
        ....___kk____...
        ....________....
  goal:
    glyph: "◎"
    ascii: "x"
    fg: "#ffd75f"
    layer: doodad
    sprite:
      palette: *palette
      frame_ms: 350
      frames:
        - pixels: |
            ................
            ...k............
            ..kzkkkk...kk...
            ..k5yyyykkkyyk..
            ..k5yzzyyyyyuk..
            ..k5yzyyttyuk...
            ..k5yyyyttyyuk..
            ..k5uuuyyyyuuuk.
            ..k5kkkuuuukkk..
            ..k5k..kkkk.....
            ..k4k...........
            ..k4k...........
            ..k4k...........
            ..k43k___.......
            .__kk_____......
            .._______.......
        - pixels: |
            ................
            ...k............
            ..kzk.kkkkk.....
            ..k5kkyyyyykkk..
            ..k5yyzzyyyyyuk.
            ..k5yzyyttyyuk..
            ..k5yyyyttyuk...
            ..k5yyuuuuyyuk..
            ..k5uukkkkuuuk..
            ..k5kk....kkk...
            ..k4k...........
            ..k4k...........
            ..k4k...........
            ..k43k___.......
            .__kk_____......
            .._______.......
  tree:
    glyph: "♣"
    ascii: "T"
    fg: "#58c462"
    solid: true
    layer: doodad
    tags: [opaque]
    sprite:
      palette: *palette
      pixels: |
        .....kkkkkk.....
        ...kkjjjjjIkk...
        ..kjjlljjjjIik..
        .kjlllljjIjjIik.
        .kjlljjjIjljIik.
        kjjjjjIIjjjIIihk
        kjjIjljjIIIIiihk
        kIIjlljjIiIjIihk
        kiIjjjjIiIjIihhk
        khiIIIIiiiIihhhk
        .khiiiihhiihhgk.
        ..khhhhghhhggk..
        ...kkkabbakkk...
        ..___kdccbk____.
        .___kdccbbbk____
        ..___kkkkkk____.
  pine:
    glyph: "♠"
    ascii: "A"
    fg: "#3fa578"
    solid: true
    layer: doodad
    tags: [opaque]
    sprite:
      palette: *palette
      pixels: |
        .......k........
        ......kjk.......
        .....kjiOk......
        .....kjiOhk.....
        ....kjjiOOhk....
        ...kjjiiOOhhk...
        ....khOhhggk....
        ...kjjiiOOhhk...
        ..kjjiiOOOhhhk..
        .kjiiOiOOhOhhgk.
        ..kkhhOhhgggkk..
        .kkjjiiiOOOhhkk.
        kjjiiOiOOOhOhhgk
        .khhghhgbagggkk.
        ._kkkkkcbkkkk___
        .._____kk______.
  flower:
    glyph: "✿"
    ascii: "*"
    fg: "#f59ac2"
    layer: doodad
    sprite:
      palette: *palette
      pixels: |
        ................
        ...K............
        ..KwK...........
        .KKyKK..........
        ..KKs......w....
        ..hj......wyw...
        ..jjh......6....
        ...h.......jh...
        ..........hj....
        ................
        .......y........
        ......yuy.......
        .......y........
        ......hj........
        .......h........
        ................
  mushroom:
    glyph: "☂"
    ascii: "m"
    fg: "#e8826b"
    layer: doodad
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ................
        ................
        ....kkkkk.......
        ...kttttsk......
        ..ktwwtttsk.....
        .kttwwtttwsk....
        .kttttttsssk....
        .ksswssssrrk....
        ..kkkfeekkttk...
        ....kffektwtsk..
        ..__kffekkfek__.
        .____kkk__kk____
        .._____________.
  boulder:
    glyph: "●"
    ascii: "0"
    fg: "#a59d94"
    solid: true
    layer: doodad
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ......kkkkk.....
        ....kk55554k....
        ...k55665544k...
        ..k5566554443k..
        ..k5555544433k..
        .k555544434332k.
        .k545444434332k.
        .k444443343322k.
        .k344433333222k.
        ..k3333332222k..
        .._k22222222k__.
        .___kkkkkkkk____
        .._____________.
  pillar:
    glyph: "Π"
    ascii: "I"
    fg: "#cfc8dd"
    solid: true
    layer: doodad
    sprite:
      palette: *palette
      pixels: |
        ...kkkkkkkkkk...
        ..k6666666665k..
        ..k5555555443k..
        ...k33333333k...
        ....k656543k....
        ....k656543k....
        ....k656543k....
        ....k656543k....
        ....k656543k....
        ....k656443k....
        ....k656543k....
        ....k656543k....
        ...k66655544k...
        ..k6555554443k..
        ._k4444433333k_.
        .._kkkkkkkkkk_..
  torch:
    glyph: "¡"
    ascii: "i"
    fg: "#ffb347"
    layer: doodad
    sprite:
      palette: *palette
      frame_ms: 160
      frames:
        - pixels: |
            .....++++++.....
            ....+++u++++....
            ...++++uu++++...
            ..++++uyu+t+++..
            ..++++uyyu++++..
            .++++uyzyut++++.
            .++++uyzzyu++++.
            ..+++kuyyuk+++..
            ..++k544332k++..
            ...++k4332k++...
            ....++kdck++....
            .....+kcbk+.....
            ......kcbk......
            .....k4332k_....
            ....__kkkk__....
            ....._______....
        - pixels: |
            .......++.......
            ....++++u+++....
            ...++t++uu+++...
            ...++++uyu+++...
            ..++++uyyut+++..
            ..+++tuzzyu+++..
            ..+++uyzzyu+++..
            ..+++kuyyuk+++..
            ...+k544332k+...
            ...++k4332k++...
            ....++kdck++....
            ......kcbk......
            ......kcbk......
            .....k4332k_....
            ....__kkkk__....
            ....._______....
        - pixels: |
            ......++++......
            ....++++++++....
            ...++++t+++++...
            ..++++uu+u++++..
            ..++++uyuu++++..
            ..+++uyyzyu+++..
            ..+++uyzzyu+++..
            ..+++kuyyuk+++..
            ..++k544332k++..
            ...++k4332k++...
            ....++kdck++....
            ......kcbk......
            ......kcbk......
            .....k4332k_....
            ....__kkkk__....
            ....._______....
  chest:
    glyph: "▣"
    ascii: "C"
    fg: "#e0a840"
    solid: true
    layer: doodad
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ..kkkkkkkkkkk...
        .kyedddddddyuk..
        kyyddCCCCCCyuuk.
        kyuCCCCCCCCuuck.
        kyuccccccccuuck.
        kyyyyyzzyyyuuck.
        kaaaaaykuaaaaak.
        kyuCCCykuCCuuck.
        kyuCCCuuuCCuuck.
        kyuccccccccuuck.
        kuuuuuuuuuuucck.
        .kkkkkkkkkkkkk__
        .._____________.
  steps:
    glyph: "≡"
    ascii: ">"
    fg: "#e6e0f0"
    layer: doodad
    sprite:
      palette: *palette
      pixels: |
        666666666666666k
        655555555555555k
        65kkkkkkkkkkkk5k
        65kkkkkkkkkkkk5k
        65kkkk2222kkkk5k
        65kkkkkkkkkkkk5k
        651kk333333kk15k
        651kk222222kk15k
        651kkkkkkkkkk15k
        651k55555555k15k
        651k44444444k15k
        65k1111111111k5k
        65k6666666666k5k
        65k5555555555k5k
        655555555555555k
        kkkkkkkkkkkkkkkk
  key:
    glyph: "♀"
    ascii: "k"
    fg: "#ffd75f"
    layer: doodad
    tags: [item]
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ................
        ................
        ...kkk..........
        ..kzzyk.........
        .kzykyukkkkkkk..
        .kyk.kyzzyyyyyk.
        .kyykyuuuuyuyuk.
        ..kuuukkkkykyuk.
        ...kkk...kukuk..
        ..........k.k...
        ....________....
        ...__________...
        ....________....
  coin:
    glyph: "¢"
    ascii: "c"
    fg: "#ffd75f"
    layer: doodad
    tags: [item]
    sprite:
      palette: *palette
      frame_ms: [520, 130, 130]
      frames:
        - pixels: |
            ................
            ................
            ................
            ......kkkk......
            .....kzzyyk.....
            ....kzyyyyuk....
            ...kzyyzuyyuk...
            ...kzyyzuyyuk...
            ...kyyyzuyyuk...
            ...kyyyzuyyuk...
            ....kyyyyuuk....
            .....kuuuuk.....
            ......kkkk......
            ....._______....
            ....________....
            ....._______....
        - pixels: |
            ................
            ................
            ................
            .......kk.......
            ......kzyk......
            .....kzyyuk.....
            .....kzzuuk.....
            .....kzzuuk.....
            .....kyzuuk.....
            .....kyzuuk.....
            .....kyyyuk.....
            ......kuuk......
            .......kk.......
            ....._______....
            ....________....
            ....._______....
        - pixels: |
            ................
            ................
            ................
            .......kk.......
            ......kzyk......
            ......kzyk......
            ......kwyk......
            ......kzyk......
            ......kyuk......
            ......kyuk......
            ......kyuk......
            ......kuuk......
            .......kk.......
            ....._______....
            ....________....
            ....._______....
  gem:
    glyph: "◆"
    ascii: "v"
    fg: "#6fe3e1"
    layer: doodad
    tags: [item]
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        .....kkkkkk.....
        ....kqwqqpTk....
        ...kqwqqppTok...
        ..kqqqppppTTok..
        ..kTTTqppTooNk..
        ...kTTqppToNk...
        ....kTqpToNk....
        .....kTpTNk.....
        ......kTok......
        .......kk.......
        ....._______....
        ....________....
        ....._______....
  heart:
    glyph: "♥"
    ascii: "h"
    fg: "#ff6b81"
    layer: doodad
    tags: [item]
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ....kkk..kkk....
        ...ktttkkttsk...
        ..ktKwttttttsk..
        ..ktKKtttttssk..
        ..kttttttttssk..
        ...kttttttssk...
        ....kttttssk....
        .....kttssk.....
        ......kssk......
        .......kk.......
        ....._______....
        ....________....
        ....._______....

  # Mobs
  player:
    glyph: "@"
    ascii: "@"
    fg: "#fff3c4"
    layer: mob
    sprite:
      palette: *palette
      frame_ms: 450
      frames:
        - pixels: |
            .....kkkkkk.....
            ....kcddccck....
            ...kcdeddccbk...
            ..kcddcccccbbk..
            ..kccfcffcfcbk..
            ..kcffffffffbk..
            ...kffkffkfFk...
            ...kffkffkfFk...
            ....kFffffFk....
            ...ktttttstsk...
            ..kppopoosoonk..
            ..kfnooooonnFk..
            ...kkbbyybbkk...
            ..__knnkknnk__..
            .___kcbkkcbk___.
            ..___kk__kk___..
        - pixels: |
            ................
            .....kkkkkk.....
            ....kcddccck....
            ...kcdeddccbk...
            ..kcddcccccbbk..
            ..kccfcffcfcbk..
            ..kcffffffffbk..
            ...kffkffkfFk...
            ...kffkffkfFk...
            ....kFffffFk....
            ...ktttttstsk...
            ..kfnooooonnFk..
            ...kkbbyybbkk...
            ..__knnkknnk__..
            .___kcbkkcbk___.
            ..___kk__kk___..
  box:
    glyph: "▦"
    ascii: "$"
    fg: "#dba05c"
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
  villager:
    glyph: "☺"
    ascii: "p"
    fg: "#9ad1ff"
    layer: mob
    sprite:
      palette: *palette
      pixels: |
        ......kkkk......
        .....keeedk.....
        ....keffeedk....
        ...kksttssskk...
        ..keffeeeeeddk..
        ...kbFFFFFFbk...
        ...kffkffkfFk...
        ...kffkffkfFk...
        ....kFffffFk....
        ...klj6ww6jIk...
        ..kljjwww6jIIk..
        ..kfIIwww6iiFk..
        ...kk6ww665kk...
        ..__kbbkkbbk__..
        .___kaakkaak___.
        ..___kk__kk___..
  guard:
    glyph: "♜"
    ascii: "G"
    fg: "#c3cbdb"
    layer: mob
    sprite:
      palette: *palette
      pixels: |
        ......kkk....k..
        .....kttsk..k6k.
        ....k5tss4kk66k.
        ...k566554k.k5k.
        ..k56655443kkdk.
        ..k55555443kkdk.
        ..k4FkFFkF3kkdk.
        ..k4fkffkF3kkdk.
        ..kk4fffF3kkkdk.
        .knooon55443kdk.
        .knoyon54433fFk.
        .knyyyn4433kkck.
        .knoyonbybk.kck.
        ..knnnkk43k_kck.
        .__k32kk32k_kck_
        ..__kk__kk___k_.
  cat:
    glyph: "ω"
    ascii: "f"
    fg: "#ffb870"
    layer: mob
    sprite:
      palette: *palette
      frame_ms: 600
      frames:
        - pixels: |
            ................
            ................
            ................
            ..k....k........
            .kuk..kuk.......
            .kuKkkKuk...k...
            .kuuyuuuk..kfk..
            .kukuukCk..kuuk.
            .kuuuKuCk...kuk.
            ..kffffCkk..kuk.
            ..kuffuuuCkkuCk.
            ..kuffuCuCCuCk..
            ..kuuuuuCuCCk...
            ..kfCfCuuCCk___.
            .__kkkkkkkk_____
            .._____________.
        - pixels: |
            ................
            ................
            ................
            ..k....k........
            .kuk..kuk.......
            .kuKkkKuk.......
            .kuuyuuuk.kk....
            .kukuukCkkfuk...
            .kuuuKuCk.kuuk..
            ..kffffCkk.kkuk.
            ..kuffuuuCkkuCk.
            ..kuffuCuCCuCk..
            ..kuuuuuCuCCk...
            ..kfCfCuuCCk___.
            .__kkkkkkkk_____
            .._____________.
  rat:
    glyph: "r"
    ascii: "r"
    fg: "#c2a48a"
    layer: mob
    tags: [monster]
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ................
        ............kk..
        ...kk.kk...kKKk.
        ..k55k55k...kkKk
        ..k5K55Kkkk..kKk
        ..k55554444kkKk.
        .k5k555444443Kk.
        k5555544444433k.
        kK66544444433k..
        .kkk54433433k...
        ..kKKkKkkKKk___.
        .__kk_k__kk_____
        .._____________.
  slime:
    glyph: "◓"
    ascii: "s"
    fg: "#8be36b"
    layer: mob
    tags: [monster]
    sprite:
      palette: *palette
      frame_ms: 450
      frames:
        - pixels: |
            ................
            ................
            ................
            ................
            ......kkkk......
            ....kkllljkk....
            ...kllwwlljjk...
            ..kllwwllljjjk..
            ..klllllljjjIk..
            .klllkljjkjjIIk.
            .klllkjjjkjjIIk.
            .kjjjjjkkjjIIik.
            .kjjjjjjjjIIiik.
            ..kIIIIIIIiiik_.
            .__kkkkkkkkkk___
            .._____________.
        - pixels: |
            ................
            ................
            ................
            ................
            ................
            ................
            .....kkkkk......
            ...kklllljkkk...
            ..kllwwllljjjk..
            .kllwwlllljjjIk.
            kllllkljjkjjjIIk
            kllljkjjjkjjIIik
            kjjjjjjkkjjIIiik
            .kIIIIIIIIIiiik.
            ._kkkkkkkkkkkk__
            .._____________.
  ghost:
    glyph: "Ω"
    ascii: "W"
    fg: "#d5d0ff"
    layer: mob
    tags: [monster]
    sprite:
      palette: *palette
      frame_ms: 500
      frames:
        - pixels: |
            ................
            .....kkkkk......
            ...kkwwww6kk....
            ..kwwwwwww66k...
            ..kwwwwwww66k...
            .kwwwkwwwk665k..
            .kwwwkwwwk665k..
            .kwwKwwwww6K5k..
            .kwwwwwkww665k..
            .k6wwwwkw6655k..
            ..k6wwww6665k...
            ..k666666655k...
            ..k66k665k55k...
            ..k6k_k5k_k5k...
            ...k___k___k....
            ....._______....
        - pixels: |
            .....kkkkk......
            ...kkwwww6kk....
            ..kwwwwwww66k...
            ..kwwwwwww66k...
            .kwwwkwwwk665k..
            .kwwwkwwwk665k..
            .kwwKwwwww6K5k..
            .kwwwwwkww665k..
            .k6wwwwkw6655k..
            ..k6wwww6665k...
            ..k666666655k...
            ..k66k665k55k...
            ..k6k.k5k.k5k...
            ...k.__k___k....
            ....________....
            ....._______....
  skeleton:
    glyph: "☠"
    ascii: "Z"
    fg: "#eee8d8"
    layer: mob
    tags: [monster]
    sprite:
      palette: *palette
      pixels: |
        .....kkkkkk.....
        ....kwwwww6k....
        ...kwwwwww66k...
        ...kwkkwwkk6k...
        ...kwkkwwkk6k...
        ...k6wwkkw65k...
        ....kwwww65k....
        ....k6k6k6kk....
        ...k6kww66k5k...
        ..kwkkk65kkk5k..
        ..kwkkww66kk5k..
        ...k..k65k..k...
        .....kw665k.....
        ..___kwkk5k___..
        .___kw6kk65k___.
        ..___kk__kk___..

  # Effects
  sparkle:
    glyph: "✦"
    ascii: "*"
    fg: "#fff0a0"
    layer: effect
    sprite:
      palette: *palette
      frame_ms: 250
      frames:
        - pixels: |
            ................
            ....z...........
            ....z...........
            ...zwz..........
            .zzwwwzz........
            ...zwz..........
            ....z...........
            ....z...........
            ................
            ...........y....
            ..........ywy...
            ...........y....
            ....z...........
            ................
            ................
            ................
        - pixels: |
            ................
            ................
            ................
            ....y.......z...
            ...ywy..........
            ....y...........
            ................
            ...........z....
            ...........z....
            ..........zwz...
            ........zzwwwzz.
            ..........zwz...
            ...........z....
            ...........z....
            ................
            ................
  fire:
    glyph: "▲"
    ascii: "^"
    fg: "#ff8a3c"
    layer: effect
    sprite:
      palette: *palette
      frame_ms: 180
      frames:
        - pixels: |
            ................
            .......t........
            .......tt...t...
            ....++tut+++....
            ..+t++tuut++++..
            .++tt+tuutt+t++.
            .+ttttuuuut+tt+.
            ++tutuuyuuttut++
            ++tuuuyyyuuuut++
            +ttuuyyzyyuuutt+
            +tuuyyzzzyyyuut+
            +tuuyzzwzzyyuut+
            .stuyzwwwzzyuts.
            .+stuyzwwzyuts+.
            ..+sttuyyutts+..
            ....++++++++....
        - pixels: |
            ................
            ........t.......
            ...t...tt.......
            ....+++tut++....
            ..++++tuut++t+..
            .++t+ttuut+tt++.
            .+tt+tuuuutttt+.
            ++tuttuuyuutut++
            ++tuuuuyyyuuut++
            +ttuuuyyzyyuutt+
            +tuuyyyzzzyyuut+
            +tuuyyzzwzzyuut+
            .stuyzzwwwzyuts.
            .+stuyzwwzyuts+.
            ..+sttuyyutts+..
            ....++++++++....
  mist:
    glyph: "░░"
    ascii: "::"
    fg: "#8f9bb3"
    layer: effect
    sprite:
      palette: *palette
      pixels: |
        ................
        .....~~~~~......
        ...~~====~~~....
        .~~========~~...
        ~~~~======~~~~~.
        ..~~~~~~~~~~~...
        ................
        ........~~~~~...
        ....~~~~====~~~.
        ..~~=========~~~
        ...~~~~====~~~..
        ......~~~~~~....
        .~~~~...........
        ~~===~~~........
        .~~~~~..........
        ................
  bubbles:
    glyph: "°"
    ascii: "o"
    fg: "#c8ecff"
    layer: effect
    sprite:
      palette: *palette
      frame_ms: 400
      frames:
        - pixels: |
            ................
            ................
            ................
            ................
            ................
            ...........q....
            ..........q~p...
            ...........p....
            ....qqq.........
            ...qw~~p........
            ...q~~~p........
            ...q~~~p........
            ....ppp.........
            .........q......
            ................
            ................
        - pixels: |
            ................
            ................
            ...........q....
            ..........q~p...
            ...........p....
            ....qqq.........
            ...qw~~p........
            ...q~~~p........
            ...q~~~p........
            ....ppp.........
            ................
            .........q......
            ................
            ................
            ................
            ................
  portal:
    glyph: "◉"
    ascii: "O"
    fg: "#d08cff"
    layer: effect
    sprite:
      palette: *palette
      frame_ms: 160
      frames:
        - pixels: |
            ......%%%%......
            ....%%PPPP%%....
            ..%%PPxxvvPP%%..
            ..%PPPPPPxvvx%..
            .%PPPxxxPPxvvx%.
            .%PxxvvvxPxvvx%.
            %PPvvvvvvwPvvvx%
            %Pxvvvxwwwxvvxx%
            %Pxvvxwwwxvvvxx%
            %PvvvPwvvvvvvPx%
            .%PvvxPxvvvxxx%.
            .%PvvxPPxxxPPx%.
            ..%xvvxPPPPPx%..
            ..%%xxvvxxxx%%..
            ....%%xxxx%%....
            ......%%%%......
        - pixels: |
            ......%%%%......
            ....%%PPPP%%....
            ..%%PPvvvvPP%%..
            ..%Pvvvvvvvxx%..
            .%PvxxxxvvvxPx%.
            .%PxPPPwwvvvPx%.
            %PxPPxvxwxvvxPx%
            %PPPxvvwwxvvPPx%
            %PPPvvxwwvvxPPx%
            %PPxvvxwxvxPPxx%
            .%PPvvvwwPPPxx%.
            .%PPxvvvxxxxvx%.
            ..%xxvvvvvvvx%..
            ..%%xxvvvvxx%%..
            ....%%xxxx%%....
            ......%%%%......
        - pixels: |
            ......%%%%......
            ....%%PPPP%%....
            ..%%PPPPPPPP%%..
            ..%PxvvvxPPxx%..
            .%PvvvvvvxPPxx%.
            .%PvvvvvvvxPxx%.
            %PvvxPwwvvxPxvx%
            %PvvPwxwwvxPxvx%
            %PvxPxvwwxwPvvx%
            %PvxPxvvwwPxvvx%
            .%PxPxvvvvvvvx%.
            .%PxPPxvvvvvvx%.
            ..%xxPPxvvvxx%..
            ..%%xxPPPPxx%%..
            ....%%xxxx%%....
            ......%%%%......

  # Triggers are never drawn in play. Put `portal` or `steps` on one to show it.
  plate:
    glyph: "_"
    ascii: "_"
    fg: "#ffcf5c"
    layer: trigger
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ................
        ....kkkkkkkk....
        ...kyyyyyyyyk...
        ...kykkkkkkyk...
        ...kykyyyykyk...
        ...kykyyyykyk...
        ...kykkkkkkyk...
        ...kyyyyyyyyk...
        ....kkkkkkkk....
        ................
        ................
        ................
        ................
  teleporter:
    glyph: "◊"
    ascii: "O"
    fg: "#d08cff"
    layer: trigger
    props: &destination
      to: {type: link, help: "Where it leads: a cell's name, or path.yaml#name"}
    on_enter: &travel |
      if event.cause ~= "teleport" and (event.props.to or "") ~= "" then
        map.teleport(event.x, event.y, event.props.to)
      end
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        .......kk.......
        ......kPPk......
        .....kPkkPk.....
        ....kPkkkkPk....
        ...kPkkPPkkPk...
        ...kPkkPPkkPk...
        ....kPkkkkPk....
        .....kPkkPk.....
        ......kPPk......
        .......kk.......
        ................
        ................
        ................
  stairs:
    glyph: ">"
    ascii: ">"
    fg: "#8fe0ff"
    layer: trigger
    props: *destination
    on_enter: *travel
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ....kk..........
        ...kppk.........
        ...kppkk........
        ...kppppk.......
        ...kppppkk......
        ...kppppppk.....
        ...kppppppkk....
        ...kppppppppk...
        ...kppppppppk...
        ....kkkkkkkk....
        ................
        ................
        ................
