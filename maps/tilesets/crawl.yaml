# A monster or an item is a tile: add one here, and the rules will use it.
version: 1
name: Crawl
cell_size: [16, 16]
tiles:
  floor:
    glyph: "·"
    ascii: "."
    fg: "#857a70"
    bg: "#2e2823"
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
        "*": "#f0303070"
        "^": "#70f0a050"
        "/": "#ffa01060"
        "O": "#2a6442"
      pixels: |
        3332222032222220
        2222222022222220
        2222222022222220
        2222222022222220
        2220222022223220
        2222222022222220
        2222222022222220
        0000000000000000
        2220322222203332
        2220222222202222
        2220222222202222
        2220222222202222
        2220222222202202
        2220222222202222
        2220222222202222
        0000000000000000
  moss:
    glyph: "∴"
    ascii: ","
    fg: "#6f9e58"
    bg: "#26301f"
    sprite:
      palette: *palette
      pixels: |
        hhhhhhhhghhhhhhh
        hhhhhhhhhhhhhhhh
        hhhiOhhhhhhhhhhh
        hhOOOOhhhhOhOhhh
        hhhOOhhhhhhOhhhh
        hhhhhhhhhhhhhhhh
        hhhhhhhhhhhhhhhh
        hhhhhhhhhhhhhhhh
        ghhhhhOOhhhhhhhh
        hhhhhhhhhhhhhhhh
        hhhhhhhhhhhOihhh
        hhhhhhhhhhOOOOhh
        hhhhhhhhhhhOOhhh
        hhhhOOhhhhhhhhhh
        hhhhhhhhhhhhhhgh
        hhhhhhhhhhhhhhhh
  wall:
    glyph: "▒▒"
    ascii: "##"
    fg: "#a08f7c"
    bg: "#66584a"
    solid: true
    sprite:
      palette: *palette
      pixels: |
        ddddddCaddddddda
        dCCCCCCadCCCCCca
        CCCCCCCaCCCCcCca
        CCcCCCCaCCCCCCca
        cccccccaccccccca
        aaaaaaaaaaaaaaaa
        ddCadddddddadddd
        CCcadCCCCCcadCCC
        CCcaCCCCCCcaCCCC
        cccacccccccacccc
        aaaaaaaaaaaaaaaa
        ddddddCaddddddCa
        dCCCCCcadCCCCCca
        CCCCcCcaCCCCCCca
        cccccccaccccccca
        kkkkkkkkkkkkkkkk
  rock:
    glyph: "▓▓"
    ascii: "##"
    fg: "#62798a"
    bg: "#3b4a56"
    solid: true
    sprite:
      palette: *palette
      pixels: |
        5444444313111111
        4444444314555513
        4444443154444451
        4444443144444431
        3444443144444431
        1433331344444445
        1311111134444443
        1455555513333333
        1444444451111113
        1344444443155553
        5144444431544444
        3144444431444444
        3134444431444444
        4313333315444444
        3111111314444444
        1555555314333333

  stairs:
    glyph: "▙▖"
    ascii: ">"
    fg: "#ffffff"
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
  bones:
    glyph: "%"
    fg: "#8c7f73"
    layer: doodad
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ................
        .....kkkk.......
        ....k5554k......
        ...k555544k.....
        ...k5k5k43k.....
        ...k55443k......
        ....k4k3k.......
        ..kk.k.k...kk...
        .k55kkkkkkk55k..
        ..k4555555544k..
        .k44kkkkkkk43k..
        ..kk.......kk...
        ................

  # Items. Their numbers are added to the player's; each_floor is 1 unless it is given.
  potion:
    glyph: "!"
    fg: "#ff8ad8"
    layer: doodad
    tags: [item]
    props: {potions: 1, label: "a potion (d drinks it)"}
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ......kkk.......
        .....kedck......
        .....k6q5k......
        .....kq35k......
        ....kq3335k.....
        ...kqKKKKK5k....
        ..kqKwKKKKt5k...
        ..kqKKKKKtt5k...
        ..kqKKKKtts5k...
        ...k5tttss4k....
        ..._k55544k___..
        ..___kkkkk_____.
        ...___________..
  scroll:
    glyph: "?"
    fg: "#ffa94d"
    layer: doodad
    tags: [item]
    props: {scrolls: 1, label: "a scroll of fire (f reads it)"}
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ...kkkkkkkkkk...
        ..kfffffffffek..
        .kfeeeeeeeeddek.
        ..kddfffffffdk..
        ...kfffftffek...
        ...kffftutfek...
        ...kfftuyutek...
        ...kfftyzytek...
        ...kffftttfek...
        ..kfffffffffek..
        .kfeeeeeeeeddek.
        ..kddddddddddk_.
        .__kkkkkkkkkk___
        .._____________.
  gold:
    glyph: "$"
    fg: "#ffd75f"
    layer: doodad
    tags: [item]
    props: {gold: 10, each_floor: 4, label: some gold}
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ................
        ................
        ........kkk.....
        .......kzzyk....
        ......kzyyyuk...
        ...kkkkuuuuCk...
        ..kzzykzyyyuk...
        .kzyyyuuuuuCk...
        .kuuuuCzyyzzyk..
        .kzyyyuuuzyyyuk.
        ..kuuuCkkkuuuk_.
        .__kkkk___kkk___
        .._____________.
  blade:
    glyph: "†"
    ascii: ")"
    fg: "#a9e4ff"
    layer: doodad
    tags: [item]
    props: {attack: 1, label: a sharper blade}
    sprite:
      palette: *palette
      pixels: |
        ................
        ...........kkk..
        ..........kwwqk.
        .........kwwqpk.
        ........kwwqpk..
        .......kwwqpk...
        ...k..kwwqpk....
        ..kykkwwqpk.....
        ..kyywwqpk......
        ...kyyqpk.......
        ...kcyyuk.......
        ..kcbkuuuk......
        .kyyk.kkk.......
        .kyuk_______....
        ..kk_________...
        ....________....
  heart:
    glyph: "♥"
    ascii: "&"
    fg: "#ff6b81"
    layer: doodad
    tags: [item]
    props: {hp: 4, full: 4, label: "a heartstone, and feel tougher"}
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
  crown:
    glyph: "♛"
    ascii: "*"
    fg: "#ffe66b"
    layer: doodad
    tags: [item]
    props: {gold: 100, each_floor: 0, label: the Sunken Crown}
    sprite:
      palette: *palette
      frame_ms: [700, 220]
      frames:
        - pixels: |
            ................
            ................
            ................
            ..k....kk....k..
            .kzk..kzyk..kyk.
            .kyk..kyyk..kuk.
            .kzykkzyyukkyuk.
            .kzyykzyyukyyuk.
            .kzyyyyyyyyyuuk.
            .kyTyyyttyyTuuk.
            .kyoyyytsyyouuk.
            .kyyyyyyyyyuuuk.
            .kuuuuuuuuuCCCk.
            ..kkkkkkkkkkkk_.
            ._______________
            .._____________.
        - pixels: |
            ................
            ............w...
            ............w...
            ..k....kk.wwwww.
            .kzk..kzyk..wyk.
            .kyk..kyyk..wuk.
            .kzykkzyyukkyuk.
            .kzyykzyyukyyuk.
            .kzyyyyyyyyyuuk.
            .kyTyyyttyyTuuk.
            .kyoyyytsyyouuk.
            .kyyyyyyyyyuuuk.
            .kuuuuuuuuuCCCk.
            ..kkkkkkkkkkkk_.
            ._______________
            .._____________.

  player:
    glyph: "@"
    fg: "#ffffff"
    bg: "#3d5fc4"
    layer: mob
    sprite:
      palette: *palette
      frame_ms: 450
      frames:
        - pixels: |
            ......kkk.......
            .....kttsk....k.
            ....k5tss4k..kwk
            ...k566554k..kwk
            ..k56655443k.kwk
            ..k55555443k.k6k
            ..k4fkffkF3k.k6k
            ..k4fkffkF3k.k6k
            .kkk4fffF3kkkyuk
            kyyyyypoooonkfFk
            kyoopypooonnnkck
            kyonnyoooonnk.k.
            kyonnybbyybk....
            .kyyyk4kk43k___.
            ._kkk32kk32k____
            ..___kk__kk____.
        - pixels: |
            ................
            ......kkk.......
            .....kttsk....k.
            ....k5tss4k..kwk
            ...k566554k..kwk
            ..k56655443k.kwk
            ..k55555443k.k6k
            ..k4fkffkF3k.k6k
            ..k4fkffkF3k.k6k
            .kkk4fffF3kkkyuk
            kyyyyypoooonkfFk
            kyoopypooonnnkck
            kyonnybbyybkk.k.
            .kyyyk4kk43k___.
            ._kkk32kk32k____
            ..___kk__kk____.

  # Monsters
  rat:
    glyph: "r"
    fg: "#d9b99b"
    layer: mob
    tags: [monster]
    props:
      hp: {default: 4, min: 1, help: Its health}
      attack: {default: 2, min: 1, help: The most that one blow does}
      depth: {default: 1, help: The first floor that it lives on; 0 for none}
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ................
        ............kk..
        ...kk.kk...kKKk.
        ..kddkddk...kkKk
        ..kdKddKkkk..kKk
        ..kddddcccckkKk.
        .kdtdddcccccbKk.
        kdddddccccccbbk.
        kKffdccccccbbk..
        .kkkdccbbcbbk...
        ..kKKkKkkKKk___.
        .__kk_k__kk_____
        .._____________.
  bat:
    glyph: "b"
    fg: "#c3a6ff"
    layer: mob
    tags: [monster, erratic]
    props: {hp: 3, attack: 2, depth: 1}
    sprite:
      palette: *palette
      frame_ms: 220
      frames:
        - pixels: |
            ................
            ................
            .k............k.
            kPk...k..k...kxk
            kPxk.kxkkxk.kxxk
            kPxxkkxxxxkkxxvk
            kPxxxkyxxykxxxvk
            kxxvxxxxxxxxvxvk
            kxkvkvwxxwvkvkvk
            .k.k.kxxxvk.k.k.
            ......kvvk......
            .......kk.......
            ................
            ....._______....
            ....________....
            ....._______....
        - pixels: |
            ................
            ................
            ................
            ......k..k......
            .....kxkkxk.....
            ....kkxxxxkk....
            ..kkPxyxxyxPkk..
            .kPPxxxxxxxxxxk.
            kPxxvxwxxwxvxxvk
            kPxvkkxxxvkkvxvk
            kxvk..kvvk..kxvk
            kxk....kk....kvk
            .k............k.
            ....._______....
            ....________....
            ....._______....
  goblin:
    glyph: "g"
    fg: "#8be36b"
    layer: mob
    tags: [monster]
    props: {hp: 7, attack: 3, depth: 2}
    sprite:
      palette: *palette
      frame_ms: 350
      frames:
        - pixels: |
            ................
            .....kkkk.......
            .k..kllljkk..k..
            klkkllljjjIkkjk.
            kjlllljjjjjIjIk.
            .kjjykjjykIIIkk.
            ..kkjjjjjjIkkk6k
            ...kjwkkwIIk.k6k
            ...kkjjjIIk..k5k
            ..kjcdcccbIkkcck
            .kjkcdccbbkIjIk.
            ..kkbbyybbkkkk..
            ...kjIkkjIk.....
            ..kjjIkkjjIk___.
            .__kkk__kkk_____
            .._____________.
        - pixels: |
            ................
            ................
            .....kkkk.......
            .k..kllljkk..k..
            klkkllljjjIkkjk.
            kjlllljjjjjIjIk.
            .kjjykjjykIIIkk.
            ..kkjjjjjjIkkk6k
            ...kjwkkwIIk.k6k
            ...kkjjjIIk..k5k
            ..kjcdcccbIkkcck
            ...kbbyybbk..kk.
            ...kjIkkjIk.....
            ..kjjIkkjjIk___.
            .__kkk__kkk_____
            .._____________.
  imp:
    glyph: "i"
    fg: "#ff8a5c"
    layer: mob
    tags: [monster, archer]
    props: {hp: 6, attack: 4, depth: 3}
    sprite:
      palette: *palette
      pixels: |
        ................
        ....k......k....
        ...kfkkkkkkek...
        .k.kftutttsek.k.
        ksk.kutttttskkrk
        kssktykttykskrrk
        ksssktttttskrrrk
        ksrssswkwssrrrrk
        kskrktuttsskrkrk
        .k.kttuttssskkk.
        ....ktttsskkktk.
        ....ktsktsssssk.
        ....ksk.kskkkk..
        .....k___k__....
        ....________....
        ....._______....
  ogre:
    glyph: "O"
    fg: "#e0c060"
    layer: mob
    tags: [monster, heavy]
    props: {hp: 18, attack: 10, depth: 3}
    sprite:
      palette: *palette
      frame_ms: 650
      frames:
        - pixels: |
            .....kkkkk...kk.
            ....kfeeedk.kcCk
            ...kfeeeeedkcdCk
            ...kekkekkdkdCck
            ...keteetedkdCbk
            ..keeeddeedCCcbk
            .kfewkkkkwdCkcbk
            kfeeedddddCCdcbk
            keedeffeeedCeddk
            keedeffeeedCkbk.
            kfekeeeCeddCkk..
            .kkkbcccybbak...
            ...kcbcbcbbak...
            .._kedCkedCk___.
            ._keedCkeddCk___
            .._kkkk_kkkk___.
        - pixels: |
            ................
            .....kkkkk...kk.
            ....kfeeedk.kcCk
            ...kfeeeeedkcdCk
            ...kekkekkdkdCck
            ...keteetedkdCbk
            ..keeeddeedCCcbk
            .kfewkkkkwdCkcbk
            kfeeedddddCCdcbk
            keedeffeeedCeddk
            kfekeeeCeddCkkk.
            .kkkbcccybbak...
            ...kcbcbcbbak...
            .._kedCkedCk___.
            ._keedCkeddCk___
            .._kkkk_kkkk___.
  skeleton:
    glyph: "s"
    fg: "#f2ecdc"
    layer: mob
    tags: [monster]
    props: {hp: 12, attack: 4, depth: 4}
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
  dragon:
    glyph: "D"
    fg: "#ff9090"
    layer: mob
    tags: [monster, archer]
    props: {hp: 50, attack: 8, depth: 0}
    sprite:
      palette: *palette
      frame_ms: 450
      frames:
        - pixels: |
            ...k..k....k....
            ..kfkkfk..ksk...
            ..kfttfk.ksuskk.
            .ktttttsksuusksk
            kttykttsksuuusuk
            kttttttsksuusuuk
            .kwkwttsksusuusk
            .ktttttsssssssk.
            ..kkyzttttskkk..
            ..ktyzyttttsskk.
            .kttyyyttttssktk
            .kwkyzytsttssksk
            ..kkuyutttsssssk
            .._kttskttssskk.
            ._kwtwkwtwskk___
            .._kkk_kkkk____.
        - pixels: |
            ...k..k.........
            ..kfkkfk........
            ..kfttfk...kk...
            .ktttttsk.ksskk.
            kttykttskksuussk
            kttttttsksuusuuk
            .kwkwttsksusuusk
            .ktttttsssssuusk
            ..kkyzttttsksksk
            ..ktyzyttttsskk.
            .kttyyyttttsskk.
            .kwkyzytsttssktk
            ..kkuyutttsssssk
            .._kttskttssskk.
            ._kwtwkwtwskk___
            .._kkk_kkkk____.

  # Effects. One with no glyph only colours its cell.
  hit:
    bg: "#801c1c"
    layer: effect
    sprite:
      palette: *palette
      pixels: |
        ......****......
        ....w*******....
        ..*wt*********..
        ..wt**********..
        .t*************.
        .**************.
        ****************
        ****************
        *************w**
        ************wt**
        .**********wt**.
        .*********wt***.
        ..*******wt***..
        ..******t*****..
        ....********....
        ......****......
  cure:
    bg: "#2f9e5a"
    layer: effect
    sprite:
      palette: *palette
      pixels: |
        ......^^^^......
        ....^^^^^^^^....
        ..^^^^^^^^^^^^..
        ..^^^^^^^^^^^^..
        .^^^^^^^^^^^^l^.
        .^^^^^^^^^^^lwl.
        ^^^^^^^^^^^^^l^^
        ^^^^^^^^^^^^^^^^
        ^^l^^^^^^^^^^^^^
        ^lwl^^^^^^^^^^^^
        .^l^^^^^^^^^^^^.
        .^^^^^^^^^^^^^^.
        ..^^^^^^^^^^l^..
        ..^^^^^^^^^lwl..
        ....^^^^^^^^l...
        ......^^^^......
  slain:
    glyph: "✸"
    ascii: "*"
    fg: "#ff7b6b"
    layer: effect
    sprite:
      palette: *palette
      pixels: |
        ................
        .......t........
        ...t..tKt..t....
        ..ttt.tKt.ttt...
        ...tKKKwKKKt....
        ....KwwwwwK.....
        ..ttKwwwwwKtt...
        .tKKwwwwwwwKKt..
        ..ttKwwwwwKtt...
        ....KwwwwwK.....
        ...tKKKwKKKt....
        ..ttt.tKt.ttt...
        ...t..tKt..t....
        .......t........
        ................
        ................
  danger:
    ascii: "!!"
    bg: "#b87800"
    layer: effect
    sprite:
      palette: *palette
      pixels: |
        kkyykkyykkyykkyy
        k//////////////k
        y//////////////k
        y//////kk//////y
        k/////kzyk/////y
        k/////kzyk/////k
        y/////kzyk/////k
        y/////kyyk/////y
        k/////kyuk/////y
        k//////kk//////k
        y//////kk//////k
        y/////kyuk/////y
        k//////kk//////y
        k//////////////k
        y//////////////k
        ykkyykkyykkyykky
    over:
      player:
        glyph: "@!"
        fg: "#ffffff"
        bg: "#b87800"
        sprite:
          palette: *palette
          pixels: |
            kkyykkyykkyykkyy
            k.kk...........k
            ykzyk..........k
            ykzyk..........y
            kkyuk..........y
            k.kk...........k
            ykyuk..........k
            y.kk...........y
            k..............y
            k..............k
            y..............k
            y..............y
            k..............y
            k..............k
            y..............k
            ykkyykkyykkyykky
  fire:
    glyph: "▲"
    ascii: "^"
    fg: "#ffd25e"
    bg: "#b8400f"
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

  # The rules mark what the player has seen, for their hints.
  seen:
    glyph: " "
    layer: trigger
    sprite:
      palette: *palette
      pixels: |
        ................
        ................
        ................
        ................
        ......kkkk......
        .....k4444k.....
        ....k4kkkk4k....
        ...k4kk44kk4k...
        ...k4kk44kk4k...
        ....k4kkkk4k....
        .....k4444k.....
        ......kkkk......
        ................
        ................
        ................
        ................
