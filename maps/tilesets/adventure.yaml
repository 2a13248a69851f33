# The adventure kit. NAME and NAME_open are one thing, which levers, plates and
# texts can open and shut. To make a tile of your own, copy one of these.
version: 1
name: Adventure
extends: dungeon
cell_size: [16, 16]
tiles:
  player:
    glyph: "@"
    fg: "#ffffff"
    bg: "#3d5fc4"
    layer: mob
    sprite:
      palette: &palette
        "k": "#1a1426"
        "1": "#29263e"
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
        "m": "#181c44"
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
        "%": "#c080ff50"
        "O": "#2a6442"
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

  # Scenery
  grass:
    glyph: "'"
    fg: "#44793f"
    bg: "#27482b"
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
    fg: "#64944c"
    bg: "#2e5230"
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
  tree:
    glyph: "♣"
    ascii: "T"
    fg: "#58c462"
    bg: "#122417"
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
    bg: "#122417"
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
  cobbles:
    glyph: "∷"
    ascii: ":"
    fg: "#6b6a72"
    bg: "#3d3c44"
    tags: [ground]
    sprite:
      palette: *palette
      pixels: |
        2333322333222332
        3433333333323333
        3333333333323333
        3333332333222332
        2333322222222222
        2222222222333322
        3322333223433332
        3333333323333333
        3333333323333333
        3322333222333322
        2222222222222222
        3322333322233322
        3333433332333333
        3333333332333333
        3323333332233322
        2222333322222222
  brick:
    glyph: "▒▒"
    ascii: "##"
    fg: "#b0705a"
    bg: "#74402f"
    solid: true
    tags: [opaque]
    sprite:
      palette: *palette
      pixels: |
        fffffffdfffffffd
        ffeeeeedffeeeeed
        eeeeeeedeeeeeeed
        dddddddddddddddd
        fffdfffffffdffff
        eeedffeeeeedffee
        eeedeeeeeeedeeee
        dddddddddddddddd
        fffffffdfffffffd
        ffeeeeedffeeeeed
        eeeeeeedeeeeeeed
        dddddddddddddddd
        fffdfffffffdffff
        eeedffeeeeedffee
        eeedeeeeeeedeeee
        cccccccccccccccc
  roof:
    glyph: "╱╲"
    ascii: "/\\"
    fg: "#5e2a28"
    bg: "#93453c"
    solid: true
    tags: [opaque]
    sprite:
      palette: *palette
      pixels: |
        rrrrrrrrrrrrrrrr
        rsssrsssrsssrsss
        rtssrtssrtssrtss
        rttsrttsrttsrtts
        rttsrttsrttsrtts
        rttsrttsrttsrtts
        rFtsrFtsrFtsrFts
        rsssrsssrsssrsss
        rrrrrrrrrrrrrrrr
        rsssrsssrsssrsss
        rtssrtssrtssrtss
        rttsrttsrttsrtts
        rttsrttsrttsrtts
        rttsrttsrttsrtts
        rFtsrFtsrFtsrFts
        rsssrsssrsssrsss
  window:
    glyph: "▪"
    ascii: "[]"
    fg: "#ffe08a"
    bg: "#74402f"
    solid: true
    sprite:
      palette: *palette
      pixels: |
        fffffffdfffffffd
        ffeeeeedffeeeeed
        eeebbbbbbbbbbeed
        dddbuuuuauuubddd
        fffbuzzyazyybfff
        eeebuzyyayyybfee
        eeebaaaaaaaabeee
        dddbuyyyayyybddd
        fffbuyyyayyubffd
        ffebuyyuayuubeed
        eeebbbbbbbbbbeed
        ddcccccccccccbdd
        fffddddddddddfff
        eeedffeeeeedffee
        eeedeeeeeeedeeee
        cccccccccccccccc
  sky:
    glyph: " "
    ascii: " "
    bg: "#0d1030"
    solid: true
    sprite:
      palette: *palette
      pixels: |
        mmmmmmmmmmmmmmmm
        mmmmmmmmmmmmmmmm
        mmmmmmmmmmmmmmmm
        mmmmmmmmmmmmmmmm
        mmmmmmmmmmmmmmmm
        mmmmmmmmmmmmmmmm
        mmmmmmmmmmmmmmmm
        mmmmmmmmmmmmmmmm
        mmmmmmmmmmmmmmmm
        mmmmmmmmmmmmmmmm
        mmmmmmmmmmmmmmmm
        mmmmmmmmmmmmmmmm
        mmmmmmmmmmmmmmmm
        mmmmmmmmmmmmmmmm
        mmmmmmmmmmmmmmmm
        mmmmmmmmmmmmmmmm
  star:
    glyph: "✦"
    ascii: "*"
    fg: "#c9d2ff"
    layer: doodad
    sprite:
      palette: *palette
      frame_ms: [900, 500]
      frames:
        - pixels: |
            ................
            ................
            ................
            ................
            .......4........
            .......5........
            ......4w4.......
            ....45www54.....
            ......4w4.......
            .......5........
            .......4........
            ................
            ................
            ................
            ................
            ................
        - pixels: |
            ................
            ................
            ................
            ................
            ................
            ................
            .......5........
            ......5w5.......
            .......5........
            ................
            ................
            ................
            ................
            ................
            ................
            ................
  table:
    glyph: "╥╥"
    ascii: "TT"
    fg: "#c9a06b"
    solid: true
    layer: doodad
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        .kkkkkkkkkkkkkk.
        keeeeeeeeeeeeedk
        keddddddddw6ddck
        kedw66ddddw66dck
        ked665dddd65Cdck
        keddCCddddCCddck
        keddddddddddddck
        kcccccccccccccbk
        .kbbkkkkkkkkbbk.
        .kcbk......kcbk.
        .kcbk______kcbk.
        ._kk________kk__
        .._____________.
  feather:
    glyph: "∫"
    ascii: "f"
    fg: "#ffffff"
    layer: doodad
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        .........222....
        .......22ww62...
        ......2wwww62...
        .....2www562....
        ....2www5662....
        ....2ww5662.....
        ...2ww5662......
        ...2w5652.......
        ...25222........
        ..252...........
        ...2............
        ................
        ................

  # Things to read, and people to talk to
  sign:
    glyph: "¶"
    ascii: "?"
    fg: "#f0d9a0"
    solid: true
    layer: doodad
    props: &talk
      text: &speech {type: text, help: "Lines to say, * choices, and commands such as [give key] and [if key]"}
    on_bump: kit.talk()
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
  book:
    glyph: "▤"
    ascii: "B"
    fg: "#e6a5c8"
    solid: true
    layer: doodad
    props: *talk
    on_bump: kit.talk()
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ..kkkkk.kkkkk...
        .kwwww6k6wwwwk..
        ksw444w5w444wsk.
        kswwwww5wwwwwsk.
        ksw44ww5w444wsk.
        ks66666t66666sk.
        krssssstsssssrk.
        .kkkkkbtbkkkkk..
        .....kdcbk......
        ....kkdcbkk.....
        .._kddcccbbk___.
        .___kkkkkkk_____
        .._____________.
  statue:
    glyph: "♝"
    ascii: "S"
    fg: "#cfc8dd"
    solid: true
    layer: doodad
    props: *talk
    on_bump: kit.talk()
    sprite:
      palette: *palette
      pixels: |
        ......kkkk......
        .....k6665k.....
        ....k666554k....
        ....k636534k....
        ...kk665554kk...
        ..k6kk5554kk5k..
        ..k6566555445k..
        ...kk665544kk...
        ....k655544k....
        ....k65k454k....
        ...kk65kk54kk...
        ..k6666666655k..
        ...k44444433k...
        .._k45555433k_..
        ._k5555544443k_.
        .._kkkkkkkkkk_..
  well:
    glyph: "()"
    fg: "#a9d8f5"
    solid: true
    layer: doodad
    props: *talk
    on_bump: kit.talk()
    sprite:
      palette: *palette
      pixels: |
        .....kkkkkk.....
        ...kkttttttkk...
        .kkttuttttssskk.
        ktttttttssssssrk
        .krcrrrrerrrbrk.
        ..kdkkkkekkkck..
        ..kdkkkdcbkkck..
        ..kd666555554k..
        .k65nmmmmmmn43k.
        .k65NopNNNNN43k.
        .k566665555543k.
        .k453442443232k.
        .k222222222222k.
        .k344244324332k.
        ._k3323332322k__
        .._kkkkkkkkkk__.
  bell:
    glyph: "Δ"
    ascii: "b"
    fg: "#ffd75f"
    solid: true
    layer: doodad
    props: *talk
    on_bump: kit.talk()
    sprite:
      palette: *palette
      pixels: |
        ................
        ..kkkkkkkkkkkk..
        .keddddddddddck.
        .kdckkk43kkkcbk.
        .kdckkzyyukkcbk.
        .kdckzzyyuukcbk.
        .kdckzyyyuukcbk.
        .kdckzyyyuukcbk.
        .kdckyyyyuukcbk.
        .kdczyyyyuuucbk.
        .kdckkkddkkkcbk.
        .kdck..kk..kcbk.
        .kdck......kcbk.
        .kdck______kcbk.
        ._kk________kk__
        .._____________.
  villager:
    glyph: "☻"
    ascii: "p"
    fg: "#9ad1ff"
    bg: "#5a3070"
    layer: mob
    props: &mob
      text: *speech
      movement: {type: choice, choices: [none, chase, wander, patrol], default: none, help: How it moves after each of the player's moves}
      range: {default: 6, min: 1, max: 999, help: It chases a player who is within this many steps}
      route: {type: links, help: "The named cells that it patrols, in order"}
      contact: {type: text, help: Told when it is next to the player}
      damage: {type: int, min: 0, help: The health that it takes when it is next to the player}
    on_bump: kit.talk()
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
  elder:
    glyph: "♚"
    ascii: "K"
    fg: "#e0b0ff"
    bg: "#5a3070"
    layer: mob
    props: *mob
    on_bump: kit.talk()
    sprite:
      palette: *palette
      pixels: |
        ....k.kk.k......
        ...kykyykuk..k..
        ...kyzytyuk.kTk.
        ..k6yyyyuu5kTqk.
        ..k6ffffff5kkdk.
        ..kwfkffkF6kkdk.
        ..kwffFFfF6kkdk.
        ..kxwwwww6vkkdk.
        .kPxwwwww6xvkdk.
        .kPxxwww6xxvfFk.
        .kfxxxw6xxvvkck.
        ..kxxxyyxxvvkck.
        ..kxxxyyxvvvkck.
        ..k6ww666655kck.
        .__kkkkkkkkk_k__
        .._____________.
  child:
    glyph: "☺"
    ascii: "c"
    fg: "#ffb3d1"
    bg: "#5a3070"
    layer: mob
    props: *mob
    on_bump: kit.talk()
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ......kkkk......
        ...k.kuyuuk.k...
        ..kukuyuuuCkCk..
        ..kutuuffuCtCk..
        ..kukfkffkFkCk..
        ...kkfkffkFkk...
        .....kfffFk.....
        ....kKKwwKtk....
        ...kfKKKKKtFk...
        ....kKKKKttk....
        .....kfkkFk.....
        ..___kskksk___..
        ._____k__k_____.
        ..____________..
  guard:
    glyph: "♜"
    ascii: "G"
    fg: "#c3cbdb"
    bg: "#5a3070"
    layer: mob
    props: *mob
    on_bump: kit.talk()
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
    bg: "#5a3070"
    layer: mob
    props: *mob
    on_bump: kit.talk()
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
  goose:
    glyph: "ζ"
    ascii: "g"
    fg: "#ffffff"
    bg: "#5a3070"
    layer: mob
    props: *mob
    on_bump: kit.talk()
    sprite:
      palette: *palette
      frame_ms: 500
      frames:
        - pixels: |
            ....kkk.........
            ...kwwwk........
            ..kwkww6k.......
            .kuuwww6k.......
            ..kukww6k.......
            ...kkw6k.....k..
            ....kw6kkkk.kwk.
            ...kwww6wwwkw6k.
            ..kwwwww666ww6k.
            ..kwwww6www665k.
            ..k6wwww56665k..
            ...k66666555k...
            ....kkukkukk....
            ..__kuukuuk____.
            .____kk_kk______
            .._____________.
        - pixels: |
            ................
            ....kkk.........
            ...kwwwk........
            ..kwkww6k.......
            .kuuwww6k.......
            ..kukww6k....k..
            ...kkw6kkkk.kwk.
            ...kwww6wwwkw6k.
            ..kwwwww666ww6k.
            ..kwwww6www665k.
            ..k6wwww56665k..
            ...k66666555k...
            ....kkukkukk....
            ..__kuukuuk____.
            .____kk_kk______
            .._____________.
  rat:
    glyph: "r"
    fg: "#c2a48a"
    bg: "#5a3070"
    layer: mob
    tags: [monster]
    props: *mob
    on_bump: kit.talk()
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
    fg: "#d8e89a"
    bg: "#5a3070"
    layer: mob
    tags: [monster]
    props: *mob
    on_bump: kit.talk()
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
  troll:
    glyph: "Ö"
    ascii: "O"
    fg: "#ffc98a"
    bg: "#5a3070"
    layer: mob
    tags: [monster]
    props: *mob
    on_bump: kit.talk()
    sprite:
      palette: *palette
      pixels: |
        ......kkkk......
        ....kkjljjkk....
        .kkkjjjIjIIhkkk.
        k55k55555544k44k
        .k455yk55yk443k.
        ..k5555665443k..
        ..k5w554444w3k..
        .k55wkkkkkkw43k.
        k55544444444343k
        k55455665544343k
        k55455655444343k
        k65kcdccccbbk43k
        .kkkccbccbbakkk.
        .._k554kk443k__.
        ._k5554kk4443k__
        .._kkkk__kkkk__.
  ghost:
    glyph: "Ω"
    ascii: "W"
    fg: "#d5d0ff"
    bg: "#5a3070"
    layer: mob
    tags: [monster]
    props: *mob
    on_bump: kit.talk()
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
    bg: "#5a3070"
    layer: mob
    tags: [monster]
    props: *mob
    on_bump: kit.talk()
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
  note:
    glyph: "!"
    fg: "#f0d9a0"
    layer: trigger
    props:
      text: {type: text, help: "Told when the player steps here; it may have choices and commands"}
      once: {default: false, help: Tell it only the first time}
    on_enter: kit.note()
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ....kkkkkkkk....
        ...kffffffffk...
        ...kfbbbbbbfk...
        ...kffffffffk...
        ...kfbbbbfffk...
        ...kffffffffk...
        ....kffkkkkk....
        ....kfk.........
        .....k..........
        ................
        ................
        ................
        ................

  # Things to pick up
  item:
    glyph: "✚"
    ascii: "!"
    fg: "#a8f0c0"
    layer: doodad
    tags: [pickup]
    props: &pickup
      item: {type: string, help: "What goes in the bag, such as brass key or 3 coin; the tile's name if empty"}
      heal: {type: int, min: 1, help: "The health that it restores; it then goes in the bag only if `item` is set"}
      text: {type: text, help: Told when it is picked up}
    on_enter: kit.pickup()
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ................
        .....kk.kk......
        ....keekedk.....
        .....keddk......
        .....kyyuk......
        ....keeddCkk....
        ...kefedddCck...
        ..keeeddddCcck..
        ..keeddddCCcck..
        ..keddddCCccbk..
        .._kdCCCccbbk_..
        .___kkkkkkkk___.
        ..____________..
  key:
    glyph: "o╖"
    ascii: "k"
    fg: "#ffd75f"
    layer: doodad
    tags: [pickup]
    props: *pickup
    on_enter: kit.pickup()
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
    tags: [pickup]
    props: *pickup
    on_enter: kit.pickup()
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
    tags: [pickup]
    props: *pickup
    on_enter: kit.pickup()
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
    tags: [pickup]
    props: *pickup
    on_enter: kit.pickup()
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

  # Things that the player opens
  door:
    glyph: "▐▌"
    ascii: "+"
    fg: "#c98d4b"
    solid: true
    layer: doodad
    tags: [opaque]
    props: &door
      key: &key {type: string, help: The item that unlocks it; empty for no lock}
      keep_key: &keep {default: false, help: The key stays in the bag}
      refusal: &locked {type: text, help: Told to a player who has no key}
      text: &opened {type: text, help: Told when the player opens it}
    on_bump: kit.door()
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
    props: *door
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
  locked_door:
    glyph: "▐▌"
    ascii: "L"
    fg: "#ffd75f"
    solid: true
    layer: doodad
    tags: [opaque]
    props: &locked_door
      key: {type: string, default: key, help: The item that unlocks it}
      keep_key: *keep
      refusal: *locked
      text: *opened
    on_bump: kit.door()
    sprite:
      palette: *palette
      pixels: |
        5555555555555554
        5443kkkkkkkk3443
        543kttsttstsk443
        43ktssrtsrtssk43
        33ktssrtsrtssk32
        55k454kkkk443k54
        54k22k6555k22k43
        43ktsk5kk4kssk43
        33ktkkkkkkkksk32
        55ktkzyyyyuksk54
        54ktkyykkyuksk43
        43k4kyykkyuk3k43
        33k2kyyyyuuk2k32
        55ktkkkkkkkksk54
        43ksssrssrssrk43
        22kkkkkkkkkkkk22
  locked_door_open:
    glyph: "▏▕"
    ascii: "'"
    fg: "#ffd75f"
    layer: doodad
    props: *locked_door
    sprite:
      palette: *palette
      pixels: |
        5555555555555554
        5443kkkkkkkk3443
        543ksk______k443
        43ktsk_______k43
        33ktsk_______k32
        55k44k.......k54
        54ktsk.......k43
        43ktsk.......k43
        33ktsk.......k32
        55ktsk.......k54
        54ktsk.......k43
        43k44k.......k43
        33ktsk.......k32
        55ksrk.......k54
        43ksk........k43
        22kk.........k22
  secret_wall:
    glyph: "▒░"
    ascii: "#%"
    fg: "#8b849c"
    bg: "#575166"
    solid: true
    layer: doodad
    tags: [opaque]
    props: *door
    on_bump: kit.door()
    sprite:
      palette: *palette
      pixels: |
        5555554255555552
        5444424254444432
        4444424244443432
        4434244244444432
        3333233233333332
        2222222222222222
        5542525555525555
        4432522444325444
        4432442444324444
        3332333333323333
        2222222222222222
        5555524255555542
        5444243254444432
        4444243244444432
        3333333233333332
        1111111111111111
  secret_wall_open:
    glyph: "∴"
    ascii: ":"
    fg: "#8b849c"
    layer: doodad
    props: *door
    sprite:
      palette: *palette
      pixels: |
        ................
        .554_...........
        .433_...........
        ..___.4_....54_.
        .............__.
        ................
        ................
        ................
        .4_..........4_.
        ................
        ................
        ................
        ..54_......554_.
        ...__......433_.
        .......54_..___.
        ........__......
  chest:
    glyph: "▣"
    ascii: "C"
    fg: "#e0a840"
    solid: true
    layer: doodad
    props: &chest
      contents: {type: string, help: "What is inside, such as: brass key, 3 coin"}
      key: *key
      keep_key: *keep
      refusal: *locked
      text: *opened
    on_bump: kit.chest()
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
  chest_open:
    glyph: "□"
    ascii: "U"
    fg: "#9a7a3c"
    solid: true
    layer: doodad
    props: *chest
    on_bump: kit.chest()
    sprite:
      palette: *palette
      pixels: |
        ................
        ..kkkkkkkkkkk...
        .kyuuuuuuuuuuk..
        .kubbbbbbbbbck..
        .kubccccccbbck..
        .kuaaaaaaaaack..
        kyyyyyyyyyyuuck.
        kykkkkkkkkkkkck.
        kyaaaaaaaaaaack.
        kyyyyyzzyyyuuck.
        kyuCCCykuCCuuck.
        kyuCCCuuuCCuuck.
        kyuccccccccuuck.
        kuuuuuuuuuuucck.
        .kkkkkkkkkkkkk__
        .._____________.

  # Things that levers, plates and texts open. Give the cell a name.
  gate:
    glyph: "╫╫"
    ascii: "HH"
    fg: "#d0d6e4"
    solid: true
    layer: doodad
    props: &gate
      plates: {default: 1, min: 1, help: How many of its pressure plates must be down at once}
      text: {type: text, default: It won't budge. Something else must work it., help: Told when the player walks into it}
    on_bump: kit.talk()
    sprite:
      palette: *palette
      pixels: |
        k64kk64kk64kk64k
        k64kk64kk64kk64k
        5645564556455645
        3643364336433643
        k64kk64kk64kk64k
        k64kk64kk64kk64k
        k64kk64kk64kk64k
        k64kk64kk64kk64k
        k64kk64kk64kk64k
        5645564556455645
        3643364336433643
        k64kk64kk64kk64k
        k64kk64kk64kk64k
        k54kk54kk54kk54k
        k5k.k5k.k5k.k5k.
        .k...k...k...k..
  gate_open:
    glyph: "╵╵"
    ascii: "''"
    fg: "#8a90a0"
    layer: doodad
    props: *gate
    sprite:
      palette: *palette
      pixels: |
        5555555555555555
        3333333333333333
        k64kk64kk64kk64k
        k6k.k6k.k6k.k6k.
        .k...k...k...k..
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        .kk..kk..kk..kk.
        .33..33..33..33.
        ................
  drawbridge:
    glyph: "≈"
    ascii: "~="
    fg: "#c9a06b"
    bg: "#15365c"
    solid: true
    props: *gate
    on_bump: kit.talk()
    sprite:
      palette: *palette
      pixels: |
        NNNNNkkkkkkNNnnN
        NNNNkedededkNNNN
        NNo6kdbdbdck6NNN
        No5nkdbdbdckN5NN
        N6NNk544443kNN6N
        5NNNkdbdbdcknNN5
        NNNNkdbdbdckNNNN
        NNNNkdbdbdckNNNN
        NNNNkdbdbdckNNNN
        NNNNk544443kNNNN
        NNNNkdbdbdckoNNN
        NNNNkcbcbcbknoNN
        NNNNkcbcbcbkNNNN
        NNnnkbababakNNNN
        NNNpnkkkkkknpNNN
        NNNNppppppppNNNN
  drawbridge_open:
    glyph: "││"
    ascii: "="
    fg: "#3a2614"
    bg: "#7a5630"
    tags: [ground]
    props: *gate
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

  # What works them
  lever:
    glyph: "╲▖"
    ascii: "\\"
    fg: "#ff9d6b"
    solid: true
    layer: doodad
    props: &lever
      target: &target {type: link, help: "The gate, door, bridge or spikes that it works"}
      target2: &another {type: link, help: Another that it works}
      target3: *another
      once: {default: false, help: It cannot be pulled back}
      needs: &needs {type: string, help: Items or remembered facts that the player must have}
      refusal: &refusal {type: text, help: Told to a player who lacks what it needs}
      text: {type: text, help: Told when it is pulled}
    on_bump: kit.lever()
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ...kk...........
        ..kttk..........
        .ktKtsk.........
        .kttssk.........
        ..kss6k.........
        ...kk65k........
        .....k65k.......
        .....kk65kk.....
        ....k44kk43k....
        ...k55544443k...
        ..k5444443332k..
        ..k3333332222k_.
        .__kkkkkkkkkk___
        .._____________.
  lever_open:
    glyph: "▗╱"
    ascii: "/"
    fg: "#8fe39a"
    solid: true
    layer: doodad
    props: *lever
    on_bump: kit.lever()
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ...........kk...
        ..........kllk..
        .........kjlllk.
        .........kjjllk.
        .........k6jjk..
        ........k56kk...
        .......k56k.....
        .....kk56kk.....
        ....k44kk43k....
        ...k55544443k...
        ..k5444443332k..
        ..k3333332222k_.
        .__kkkkkkkkkk___
        .._____________.
  pressure_plate:
    glyph: "▫"
    ascii: "_"
    fg: "#ffcf5c"
    bg: "#544521"
    layer: doodad
    props:
      target: *target
      target2: *another
      target3: *another
      latch: {default: false, help: What it opens stays open}
      text: {type: text, help: Told when it is pressed}
    on_enter: kit.plate()
    on_exit: kit.plate()
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ..kkkkkkkkkkkk..
        .kzyyyyyyyyyydk.
        .kyddddddddddck.
        .kydCCCCCCCCdck.
        .kydCddddddydck.
        .kydCddyyddydck.
        .kydCddyyddydck.
        .kydCddddddydck.
        .kydCyyyyyyydck.
        .kyddddddddddck.
        .kdccccccccccck.
        .kbbbbbbbbbbbbk.
        ..kkkkkkkkkkkk..
        ................
  box:
    glyph: "[]"
    fg: "#4a2c10"
    bg: "#c8914a"
    layer: mob
    on_bump: kit.push()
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
      pressure_plate:
        glyph: "<>"
        fg: "#3a2c00"
        bg: "#ffcf5c"
        sprite:
          palette: *palette
          pixels: |
            .kkkkkkkkkkkkkk.
            kwwzzzzzzzzzzzyk
            kwczyyyyyyyycydk
            kzyccccccccccydk
            kzycuuduuduzyydk
            kzycuuduuzzycydk
            kzycuuduzzycuydk
            kzycuudzzycuuydk
            kzycuuzzycduuydk
            kzycuzzycuduuydk
            kzyczzycuuduuydk
            kzyzzzzzzzzzzydk
            kzcyyyyyyyyycydk
            kdddddddddddddck
            kcccccccccccccbk
            .kkkkkkkkkkkkkk_

  # Traps
  spikes:
    glyph: "▲▲"
    ascii: "^^"
    fg: "#e88a8a"
    layer: doodad
    props: &trap
      to: {type: link, help: Where the player is thrown; with none and no damage the game is lost}
      damage: {type: int, min: 0, help: The health that it takes}
      text: {type: text, help: Told when it springs}
    on_enter: kit.trap()
    sprite:
      palette: *palette
      pixels: |
        ....k......k....
        ...ktk....ktk...
        ...kwk....kwk...
        ..kw64k..kw64k..
        ..kw54k..kw54k..
        .kw6543kkw6543k.
        ..kkkkk..kkkkk..
        ................
        ....k......k....
        ...ktk....ktk...
        ...kwk....kwk...
        ..kw64k..kw64k..
        ..kw54k..kw54k..
        .kw6543kkw6543k.
        ..kkkkk..kkkkk..
        ................
  spikes_open:
    glyph: "∘∘"
    ascii: ".."
    fg: "#8a7070"
    layer: doodad
    props: *trap
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ................
        ...kkk....kkk...
        ..kk5kk..kk5kk..
        ...444....444...
        ................
        ................
        ................
        ................
        ................
        ...kkk....kkk...
        ..kk5kk..kk5kk..
        ...444....444...
        ................
  trap:
    glyph: "^"
    fg: "#ff6b6b"
    layer: trigger
    props: *trap
    on_enter: kit.trap()
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        .......kk.......
        ......kttk......
        ......kttk......
        .....kttttk.....
        .....ktkktk.....
        ....kttkkttk....
        ....kttttttk....
        ...ktttkktttk...
        ...kttttttttk...
        ....kkkkkkkk....
        ................
        ................
        ................
  trap_open:
    glyph: "^"
    ascii: "-"
    fg: "#7a7a7a"
    layer: trigger
    props: *trap
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        .......kk.......
        ......k44k......
        ......k44k......
        .....k4444k.....
        .....k4kk4k.....
        ....k44kk44k....
        ....k444444k....
        ...k444kk444k...
        ...k44444444k...
        ....kkkkkkkk....
        ................
        ................
        ................

  # Ways to elsewhere. An exit is unseen, for the edge of a map.
  stairs:
    glyph: "▙▖"
    ascii: ">"
    fg: "#e6e0f0"
    layer: doodad
    props: &travel
      to: {type: link, help: "Where it leads: a cell's name, or path.yaml#name"}
      needs: *needs
      refusal: *refusal
      text: {type: text, help: Told on the way}
    on_enter: kit.travel()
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
  stairs_up:
    glyph: "▗▟"
    ascii: "<"
    fg: "#e6e0f0"
    layer: doodad
    props: *travel
    on_enter: kit.travel()
    sprite:
      palette: *palette
      pixels: |
        ...kkkkkkkkkk...
        ..k5wwwwwwww5k..
        ..k5wwwwwwww4k..
        ..k5444444444k..
        .kk4333kk3333kk.
        .k5666kzyk6665k.
        .k566kzyyyk664k.
        .k54kzyyyyuk44k.
        kk43kkkyukkk33kk
        k55666kyuk66554k
        k55555kkkk55554k
        k43333333333333k
        k32222222222222k
        k55555555555554k
        k33333333333332k
        kkkkkkkkkkkkkkkk
  teleporter:
    glyph: "◉"
    ascii: "O"
    fg: "#d08cff"
    layer: doodad
    props: *travel
    on_enter: kit.travel()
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
  exit:
    glyph: "»"
    ascii: ">"
    fg: "#8fe0ff"
    layer: trigger
    props: *travel
    on_enter: kit.travel()
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ...kk..kk.......
        ..kppkkppk......
        ...kppkkppk.....
        ....kppkkppk....
        .....kppkkppk...
        ....kppkkppk....
        ...kppkkppk.....
        ..kppkkppk......
        ...kk..kk.......
        ................
        ................
        ................
        ................

  goal:
    glyph: "◎"
    ascii: "x"
    fg: "#ffd75f"
    layer: doodad
    props:
      needs: *needs
      refusal: *refusal
      text: {type: text, help: The ending}
    on_enter: kit.goal()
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
