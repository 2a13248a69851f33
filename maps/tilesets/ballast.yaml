version: 1
name: Ballast
cell_size: [16, 16]
tiles:
  water:
    glyph: " "
    bg: "#254a8e"
    sprite:
      palette: &palette
        "k": "#1a1426"
        "1": "#29263e"
        "2": "#3f3c58"
        "5": "#a9b0c6"
        "6": "#d8dfea"
        "w": "#fffdf4"
        "c": "#875638"
        "g": "#16363a"
        "h": "#21543f"
        "i": "#357545"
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
        "0": "#34314b"
      pixels: |
        nnnnnnnnnnnnnnnn
        nnnnnnnnnnnnnnnn
        nnnnnnnnnnnnnnnn
        nnnnnnnnnnnnnnnn
        nnNNNNnnnnnnnnnn
        nnnnnnnnnnnnnnnn
        nnnnnnnnnnnnnnnn
        nnnnnnnnnnnnnnnn
        nnnnnnnnnnnnnnnn
        nnnnnnnnnnnnnnnn
        nnnnnnnnnnnnnnnn
        nnnnnnnnnnnnnnnn
        nnnnnnnnnnNNNnnn
        nnnnnnnnnnnnnnnn
        nnnnnnnnnnnnnnnn
        nnnnnnnnnnnnnnnn
  surface:
    glyph: "~~"
    fg: "#c2f0f6"
    bg: "#3c88cc"
    sprite:
      palette: *palette
      frame_ms: 350
      frames:
        - pixels: |
            pppppppppppppppp
            pppppppppppppppp
            pwwwpppppwwwpppp
            wqoqwwpqwqoqwwpq
            ooooqqwwooooqqww
            oooooooooooooooo
            oooppooooooooooo
            oooooooooopppooo
            oooooooooooooooo
            oNoNoNoNoNoNoNoN
            NNNNNNNNNNNNNNNN
            NNNNooNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NnNnNnNnNnNnNnNn
            nnnnnnnnnnnnnnnn
        - pixels: |
            pppppppppppppppp
            pppppppppppppppp
            wwpppppwwwpppppw
            oqwwpqwqoqwwpqwq
            ooqqwwooooqqwwoo
            oooooooooooooooo
            oooppooooooooooo
            oooooooooopppooo
            oooooooooooooooo
            oNoNoNoNoNoNoNoN
            NNNNNNNNNNNNNNNN
            NNNNooNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NnNnNnNnNnNnNnNn
            nnnnnnnnnnnnnnnn
        - pixels: |
            pppppppppppppppp
            pppppppppppppppp
            pppppwwwpppppwww
            wwpqwqoqwwpqwqoq
            qqwwooooqqwwoooo
            oooooooooooooooo
            oooppooooooooooo
            oooooooooopppooo
            oooooooooooooooo
            oNoNoNoNoNoNoNoN
            NNNNNNNNNNNNNNNN
            NNNNooNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NnNnNnNnNnNnNnNn
            nnnnnnnnnnnnnnnn
        - pixels: |
            pppppppppppppppp
            pppppppppppppppp
            pppwwwpppppwwwpp
            pqwqoqwwpqwqoqww
            wwooooqqwwooooqq
            oooooooooooooooo
            oooppooooooooooo
            oooooooooopppooo
            oooooooooooooooo
            oNoNoNoNoNoNoNoN
            NNNNNNNNNNNNNNNN
            NNNNooNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NNNNNNNNNNNNNNNN
            NnNnNnNnNnNnNnNn
            nnnnnnnnnnnnnnnn
  sky:
    glyph: " "
    bg: "#74c4ec"
    solid: true
    sprite:
      palette: *palette
      pixels: |
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
  cloud:
    glyph: " "
    bg: "#74c4ec"
    solid: true
    sprite:
      palette: *palette
      pixels: |
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        ppppppwwwppppppp
        pppppwwwwwpppppp
        ppwwpwwwwwqwwppp
        pwwwwwwwwwwwwqpp
        pwwwwwwwwwwwqqqp
        ppqqqqqqqqqqqqpp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
        pppppppppppppppp
  rock:
    glyph: "▒▒"
    ascii: "##"
    fg: "#3f3c58"
    bg: "#1a1426"
    solid: true
    sprite:
      palette: *palette
      pixels: |
        1222221k11222211
        2200000k12000001
        2000001k20000001
        2000011k20000011
        1001111k10000111
        k1111kkkk111111k
        kkkkk1222kkkkkkk
        221k120000221k12
        0001k20000001k20
        0001k20000011k20
        0011k10000111k10
        111kkk111111kk11
        kkk1221kkkkk11kk
        k1200001k122221k
        k1000011k200011k
        kk11111kkk1111kk
  shore:
    glyph: "▒▒"
    ascii: "##"
    fg: "#3f3c58"
    bg: "#1a1426"
    solid: true
    sprite:
      palette: *palette
      pixels: |
        lljllllljlllllll
        jjjjljjjjjjjljjj
        jijjjjijjjijjjij
        ihiijihiijhiihii
        hghhihghhighhghh
        k1kghkkkghk11k1k
        kkkkk1222kkkkkkk
        221k120000221k12
        0001k20000001k20
        0001k20000011k20
        0011k10000111k10
        111kkk111111kk11
        kkk1221kkkkk11kk
        k1200001k122221k
        k1000011k200011k
        kk11111kkk1111kk
  chest:
    glyph: "$$"
    fg: "#5c1e38"
    bg: "#ffd24f"
    layer: mob
    tags: [stone]
    sprite:
      palette: *palette
      pixels: |
        ................
        ...kkkkkkkkkk...
        ..kzyttttttzyk..
        .kzyttttttttyuk.
        kzyytsssssssyyuk
        kzyusssssssryuuk
        kzyussskksrryuuk
        kkkkkkkzykkkkkkk
        kzzyyykzykyyyyuk
        kzyurkzkkukryuuk
        kzyuskykkukryuuk
        kzyusskuuksryuuk
        kzyussskkssryuuk
        kzyurrrrrrrryuuk
        kyuuuuuuuuuuuuck
        kkkkkkkkkkkkkkkk
  player:
    glyph: "@"
    fg: "#ffffff"
    bg: "#3c88cc"
    layer: mob
    sprite:
      palette: *palette
      frame_ms: 500
      frames:
        - pixels: |
            ................
            .....kkkkkk.....
            ....kzzyyyuk..q.
            ...kzykkkkyuk...
            ..kkzkqwppkukk..
            ..kykkwpppkkuk..
            ..kkykpppokukk..
            ...kyukkkkuuk...
            ....kuuuuuck....
            ..kkk6wwww5kkk..
            .k6wwwwttww655k.
            .kukk6wwww5kkuk.
            ..k.k66kk65k.k..
            ...kk65kk65kk...
            ..kttskkkktssk..
            ..kkkkk..kkkkk..
        - pixels: |
            .....kkkkkk..q..
            ....kzzyyyuk....
            ...kzykkkkyuk...
            ..kkzkqwppkukk..
            ..kykkwpppkkuk..
            ..kkykpppokukk..
            ...kyukkkkuuk...
            ....kuuuuuck....
            ..kkk6wwww5kkk..
            .k6wwwwttww655k.
            .kukk6wwww5kkuk.
            ..k.k66kk65k.k..
            ...kk65kk65kk...
            ..kttskkkktssk..
            ..kkkkk..kkkkk..
            ................

  # A material has a variant for each set of joined sides. Materials of one kind share their pixels,
  # in which the digits are shades from dark to light. The arrow on each cell makes the cells easy to count.
  granite:
    <<: &granite {glyph: "▼▼", ascii: "VV", fg: "#3f3c58", bg: "#d8dfea", layer: mob, tags: [stone, granite]}
    auto:
      tiles:
        none: granite
        n: granite_n
        e: granite_e
        s: granite_s
        w: granite_w
        ne: granite_ne
        ns: granite_ns
        nw: granite_nw
        es: granite_es
        ew: granite_ew
        sw: granite_sw
        nes: granite_nes
        new: granite_new
        nsw: granite_nsw
        esw: granite_esw
        nesw: granite_nesw
    sprite:
      palette: &granite_palette {"k": "#1a1426", "1": "#7a7e9c", "2": "#a9b0c6", "3": "#d8dfea", "4": "#fffdf4", "5": "#fffdf4"}
      pixels: &stone_none |
        .kkkkkkkkkkkkkk.
        k55555555555553k
        k43333333333332k
        k43223333333332k
        k43344333334332k
        k43333333333332k
        k43331333313332k
        k43332133123332k
        k43333211233332k
        k43333322333332k
        k43433333333332k
        k43333333322332k
        k43333333334432k
        k22222222222221k
        k11111111111111k
        .kkkkkkkkkkkkkk.
  granite_n:
    <<: *granite
    sprite:
      palette: *granite_palette
      pixels: &stone_n |
        k43333332333332k
        k43333333333332k
        k43333333333332k
        k43223333333332k
        k43344333334332k
        k43333333333332k
        k43331333313332k
        k43332133123332k
        k43333211233332k
        k43333322333332k
        k43433333333332k
        k43333333322332k
        k43333333334432k
        k22222222222221k
        k11111111111111k
        .kkkkkkkkkkkkkk.
  granite_e:
    <<: *granite
    sprite:
      palette: *granite_palette
      pixels: &stone_e |
        .kkkkkkkkkkkkkkk
        k555555555555555
        k433333333333333
        k432233333333333
        k433443333343333
        k433333333333333
        k433313333133333
        k433321331233333
        k433332112333333
        k433333223333333
        k434333333333332
        k433333333223333
        k433333333344333
        k222222222222222
        k111111111111111
        .kkkkkkkkkkkkkkk
  granite_s:
    <<: *granite
    sprite:
      palette: *granite_palette
      pixels: &stone_s |
        .kkkkkkkkkkkkkk.
        k55555555555553k
        k43333333333332k
        k43223333333332k
        k43344333334332k
        k43333333333332k
        k43331333313332k
        k43332133123332k
        k43333211233332k
        k43333322333332k
        k43433333333332k
        k43333333322332k
        k43333333334432k
        k43333333333332k
        k43333333333332k
        k43323333333332k
  granite_w:
    <<: *granite
    sprite:
      palette: *granite_palette
      pixels: &stone_w |
        kkkkkkkkkkkkkkk.
        555555555555553k
        333333333333332k
        333223333333332k
        333344333334332k
        333333333333332k
        233331333313332k
        333332133123332k
        333333211233332k
        333333322333332k
        333433333333332k
        333333333322332k
        333333333334432k
        222222222222221k
        111111111111111k
        kkkkkkkkkkkkkkk.
  granite_ne:
    <<: *granite
    sprite:
      palette: *granite_palette
      pixels: &stone_ne |
        k433333323333333
        k433333333333333
        k433333333333333
        k432233333333333
        k433443333343333
        k433333333333333
        k433313333133333
        k433321331233333
        k433332112333333
        k433333223333333
        k434333333333332
        k433333333223333
        k433333333344333
        k222222222222222
        k111111111111111
        .kkkkkkkkkkkkkkk
  granite_ns:
    <<: *granite
    sprite:
      palette: *granite_palette
      pixels: &stone_ns |
        k43333332333332k
        k43333333333332k
        k43333333333332k
        k43223333333332k
        k43344333334332k
        k43333333333332k
        k43331333313332k
        k43332133123332k
        k43333211233332k
        k43333322333332k
        k43433333333332k
        k43333333322332k
        k43333333334432k
        k43333333333332k
        k43333333333332k
        k43323333333332k
  granite_nw:
    <<: *granite
    sprite:
      palette: *granite_palette
      pixels: &stone_nw |
        333333332333332k
        333333333333332k
        333333333333332k
        333223333333332k
        333344333334332k
        333333333333332k
        233331333313332k
        333332133123332k
        333333211233332k
        333333322333332k
        333433333333332k
        333333333322332k
        333333333334432k
        222222222222221k
        111111111111111k
        kkkkkkkkkkkkkkk.
  granite_es:
    <<: *granite
    sprite:
      palette: *granite_palette
      pixels: &stone_es |
        .kkkkkkkkkkkkkkk
        k555555555555555
        k433333333333333
        k432233333333333
        k433443333343333
        k433333333333333
        k433313333133333
        k433321331233333
        k433332112333333
        k433333223333333
        k434333333333332
        k433333333223333
        k433333333344333
        k433333333333333
        k433333333333333
        k433233333333333
  granite_ew:
    <<: *granite
    sprite:
      palette: *granite_palette
      pixels: &stone_ew |
        kkkkkkkkkkkkkkkk
        5555555555555555
        3333333333333333
        3332233333333333
        3333443333343333
        3333333333333333
        2333313333133333
        3333321331233333
        3333332112333333
        3333333223333333
        3334333333333332
        3333333333223333
        3333333333344333
        2222222222222222
        1111111111111111
        kkkkkkkkkkkkkkkk
  granite_sw:
    <<: *granite
    sprite:
      palette: *granite_palette
      pixels: &stone_sw |
        kkkkkkkkkkkkkkk.
        555555555555553k
        333333333333332k
        333223333333332k
        333344333334332k
        333333333333332k
        233331333313332k
        333332133123332k
        333333211233332k
        333333322333332k
        333433333333332k
        333333333322332k
        333333333334432k
        333333333333332k
        333333333333332k
        333323333333332k
  granite_nes:
    <<: *granite
    sprite:
      palette: *granite_palette
      pixels: &stone_nes |
        k433333323333333
        k433333333333333
        k433333333333333
        k432233333333333
        k433443333343333
        k433333333333333
        k433313333133333
        k433321331233333
        k433332112333333
        k433333223333333
        k434333333333332
        k433333333223333
        k433333333344333
        k433333333333333
        k433333333333333
        k433233333333333
  granite_new:
    <<: *granite
    sprite:
      palette: *granite_palette
      pixels: &stone_new |
        3333333323333333
        3333333333333333
        3333333333333333
        3332233333333333
        3333443333343333
        3333333333333333
        2333313333133333
        3333321331233333
        3333332112333333
        3333333223333333
        3334333333333332
        3333333333223333
        3333333333344333
        2222222222222222
        1111111111111111
        kkkkkkkkkkkkkkkk
  granite_nsw:
    <<: *granite
    sprite:
      palette: *granite_palette
      pixels: &stone_nsw |
        333333332333332k
        333333333333332k
        333333333333332k
        333223333333332k
        333344333334332k
        333333333333332k
        233331333313332k
        333332133123332k
        333333211233332k
        333333322333332k
        333433333333332k
        333333333322332k
        333333333334432k
        333333333333332k
        333333333333332k
        333323333333332k
  granite_esw:
    <<: *granite
    sprite:
      palette: *granite_palette
      pixels: &stone_esw |
        kkkkkkkkkkkkkkkk
        5555555555555555
        3333333333333333
        3332233333333333
        3333443333343333
        3333333333333333
        2333313333133333
        3333321331233333
        3333332112333333
        3333333223333333
        3334333333333332
        3333333333223333
        3333333333344333
        3333333333333333
        3333333333333333
        3333233333333333
  granite_nesw:
    <<: *granite
    sprite:
      palette: *granite_palette
      pixels: &stone_nesw |
        3333333323333333
        3333333333333333
        3333333333333333
        3332233333333333
        3333443333343333
        3333333333333333
        2333313333133333
        3333321331233333
        3333332112333333
        3333333223333333
        3334333333333332
        3333333333223333
        3333333333344333
        3333333333333333
        3333333333333333
        3333233333333333
  slate:
    <<: &slate {glyph: "▽▽", ascii: "vv", fg: "#1a1426", bg: "#7a7e9c", layer: mob, tags: [stone, slate]}
    auto:
      tiles:
        none: slate
        n: slate_n
        e: slate_e
        s: slate_s
        w: slate_w
        ne: slate_ne
        ns: slate_ns
        nw: slate_nw
        es: slate_es
        ew: slate_ew
        sw: slate_sw
        nes: slate_nes
        new: slate_new
        nsw: slate_nsw
        esw: slate_esw
        nesw: slate_nesw
    sprite:
      palette: &slate_palette {"k": "#1a1426", "1": "#3f3c58", "2": "#585878", "3": "#7a7e9c", "4": "#a9b0c6", "5": "#d8dfea"}
      pixels: *stone_none
  slate_n: {<<: *slate, sprite: {palette: *slate_palette, pixels: *stone_n}}
  slate_e: {<<: *slate, sprite: {palette: *slate_palette, pixels: *stone_e}}
  slate_s: {<<: *slate, sprite: {palette: *slate_palette, pixels: *stone_s}}
  slate_w: {<<: *slate, sprite: {palette: *slate_palette, pixels: *stone_w}}
  slate_ne: {<<: *slate, sprite: {palette: *slate_palette, pixels: *stone_ne}}
  slate_ns: {<<: *slate, sprite: {palette: *slate_palette, pixels: *stone_ns}}
  slate_nw: {<<: *slate, sprite: {palette: *slate_palette, pixels: *stone_nw}}
  slate_es: {<<: *slate, sprite: {palette: *slate_palette, pixels: *stone_es}}
  slate_ew: {<<: *slate, sprite: {palette: *slate_palette, pixels: *stone_ew}}
  slate_sw: {<<: *slate, sprite: {palette: *slate_palette, pixels: *stone_sw}}
  slate_nes: {<<: *slate, sprite: {palette: *slate_palette, pixels: *stone_nes}}
  slate_new: {<<: *slate, sprite: {palette: *slate_palette, pixels: *stone_new}}
  slate_nsw: {<<: *slate, sprite: {palette: *slate_palette, pixels: *stone_nsw}}
  slate_esw: {<<: *slate, sprite: {palette: *slate_palette, pixels: *stone_esw}}
  slate_nesw: {<<: *slate, sprite: {palette: *slate_palette, pixels: *stone_nesw}}
  jade:
    <<: &jade {glyph: "↓↓", ascii: "YY", fg: "#16363a", bg: "#5ca64c", layer: mob, tags: [stone, jade]}
    auto:
      tiles:
        none: jade
        n: jade_n
        e: jade_e
        s: jade_s
        w: jade_w
        ne: jade_ne
        ns: jade_ns
        nw: jade_nw
        es: jade_es
        ew: jade_ew
        sw: jade_sw
        nes: jade_nes
        new: jade_new
        nsw: jade_nsw
        esw: jade_esw
        nesw: jade_nesw
    sprite:
      palette: &jade_palette {"k": "#1a1426", "1": "#16363a", "2": "#21543f", "3": "#3f8448", "4": "#5ca64c", "5": "#a0d25e"}
      pixels: *stone_none
  jade_n: {<<: *jade, sprite: {palette: *jade_palette, pixels: *stone_n}}
  jade_e: {<<: *jade, sprite: {palette: *jade_palette, pixels: *stone_e}}
  jade_s: {<<: *jade, sprite: {palette: *jade_palette, pixels: *stone_s}}
  jade_w: {<<: *jade, sprite: {palette: *jade_palette, pixels: *stone_w}}
  jade_ne: {<<: *jade, sprite: {palette: *jade_palette, pixels: *stone_ne}}
  jade_ns: {<<: *jade, sprite: {palette: *jade_palette, pixels: *stone_ns}}
  jade_nw: {<<: *jade, sprite: {palette: *jade_palette, pixels: *stone_nw}}
  jade_es: {<<: *jade, sprite: {palette: *jade_palette, pixels: *stone_es}}
  jade_ew: {<<: *jade, sprite: {palette: *jade_palette, pixels: *stone_ew}}
  jade_sw: {<<: *jade, sprite: {palette: *jade_palette, pixels: *stone_sw}}
  jade_nes: {<<: *jade, sprite: {palette: *jade_palette, pixels: *stone_nes}}
  jade_new: {<<: *jade, sprite: {palette: *jade_palette, pixels: *stone_new}}
  jade_nsw: {<<: *jade, sprite: {palette: *jade_palette, pixels: *stone_nsw}}
  jade_esw: {<<: *jade, sprite: {palette: *jade_palette, pixels: *stone_esw}}
  jade_nesw: {<<: *jade, sprite: {palette: *jade_palette, pixels: *stone_nesw}}
  oak:
    <<: &oak {glyph: "▲▲", ascii: "AA", fg: "#5e3a34", bg: "#b98048", layer: mob, tags: [wood, oak]}
    auto:
      tiles:
        none: oak
        n: oak_n
        e: oak_e
        s: oak_s
        w: oak_w
        ne: oak_ne
        ns: oak_ns
        nw: oak_nw
        es: oak_es
        ew: oak_ew
        sw: oak_sw
        nes: oak_nes
        new: oak_new
        nsw: oak_nsw
        esw: oak_esw
        nesw: oak_nesw
    sprite:
      palette: &oak_palette {"k": "#1a1426", "1": "#5e3a34", "2": "#875638", "3": "#b98048", "4": "#e0b070", "5": "#f9dcb0"}
      pixels: &wood_none |
        ..kkkkkkkkkkkk..
        .k555555555555k.
        k43333333333332k
        k43444433333332k
        k42222333332222k
        k43333333333332k
        k43333311333332k
        k43333111133332k
        k43331133113332k
        k43331333313332k
        k43333333333332k
        k42333332222222k
        k43333334444332k
        k22222222222221k
        .k111111111111k.
        ..kkkkkkkkkkkk..
  oak_n:
    <<: *oak
    sprite:
      palette: *oak_palette
      pixels: &wood_n |
        k43323333332332k
        k43323333332332k
        k43323333332332k
        k43423333333332k
        k43423333333332k
        k43423333333332k
        k43433311333332k
        k43333111133332k
        k43331133112432k
        k43331333312432k
        k43333333332432k
        k43323333332432k
        k43323333332332k
        k22222222222221k
        .k111111111111k.
        ..kkkkkkkkkkkk..
  oak_e:
    <<: *oak
    sprite:
      palette: *oak_palette
      pixels: &wood_e |
        ..kkkkkkkkkkkkkk
        .k55555555555555
        k433333333333333
        k434444333333333
        k422223333322222
        k433333333333333
        k433333113333333
        k433331111333333
        k433311331133333
        k433313333133333
        k433333333333333
        k423333322222222
        k433333344443333
        k222222222222222
        .k11111111111111
        ..kkkkkkkkkkkkkk
  oak_s:
    <<: *oak
    sprite:
      palette: *oak_palette
      pixels: &wood_s |
        ..kkkkkkkkkkkk..
        .k555555555555k.
        k43323333332332k
        k43423333333332k
        k43423333333332k
        k43423333333332k
        k43433311333332k
        k43333111133332k
        k43331133112432k
        k43331333312432k
        k43333333332432k
        k43323333332432k
        k43323333332332k
        k43323333332332k
        k43323333332332k
        k43323333332332k
  oak_w:
    <<: *oak
    sprite:
      palette: *oak_palette
      pixels: &wood_w |
        kkkkkkkkkkkkkk..
        55555555555555k.
        333333333333332k
        333444433333332k
        222222333332222k
        333333333333332k
        333333311333332k
        333333111133332k
        333331133113332k
        333331333313332k
        333333333333332k
        222333332222222k
        333333334444332k
        222222222222221k
        11111111111111k.
        kkkkkkkkkkkkkk..
  oak_ne:
    <<: *oak
    sprite:
      palette: *oak_palette
      pixels: &wood_ne |
        k433333333333333
        k433333333333333
        k433333333333333
        k434444333333333
        k422223333322222
        k433333333333333
        k433333113333333
        k433331111333333
        k433311331133333
        k433313333133333
        k433333333333333
        k423333322222222
        k433333344443333
        k222222222222222
        .k11111111111111
        ..kkkkkkkkkkkkkk
  oak_ns:
    <<: *oak
    sprite:
      palette: *oak_palette
      pixels: &wood_ns |
        k43323333332332k
        k43323333332332k
        k43323333332332k
        k43423333333332k
        k43423333333332k
        k43423333333332k
        k43433311333332k
        k43333111133332k
        k43331133112432k
        k43331333312432k
        k43333333332432k
        k43323333332432k
        k43323333332332k
        k43323333332332k
        k43323333332332k
        k43323333332332k
  oak_nw:
    <<: *oak
    sprite:
      palette: *oak_palette
      pixels: &wood_nw |
        333333333333332k
        333333333333332k
        333333333333332k
        333444433333332k
        222222333332222k
        333333333333332k
        333333311333332k
        333333111133332k
        333331133113332k
        333331333313332k
        333333333333332k
        222333332222222k
        333333334444332k
        222222222222221k
        11111111111111k.
        kkkkkkkkkkkkkk..
  oak_es:
    <<: *oak
    sprite:
      palette: *oak_palette
      pixels: &wood_es |
        ..kkkkkkkkkkkkkk
        .k55555555555555
        k433333333333333
        k434444333333333
        k422223333322222
        k433333333333333
        k433333113333333
        k433331111333333
        k433311331133333
        k433313333133333
        k433333333333333
        k423333322222222
        k433333344443333
        k433333333333333
        k433333333333333
        k422222222223322
  oak_ew:
    <<: *oak
    sprite:
      palette: *oak_palette
      pixels: &wood_ew |
        kkkkkkkkkkkkkkkk
        5555555555555555
        3333333333333333
        3334444333333333
        2222223333322222
        3333333333333333
        3333333113333333
        3333331111333333
        3333311331133333
        3333313333133333
        3333333333333333
        2223333322222222
        3333333344443333
        2222222222222222
        1111111111111111
        kkkkkkkkkkkkkkkk
  oak_sw:
    <<: *oak
    sprite:
      palette: *oak_palette
      pixels: &wood_sw |
        kkkkkkkkkkkkkk..
        55555555555555k.
        333333333333332k
        333444433333332k
        222222333332222k
        333333333333332k
        333333311333332k
        333333111133332k
        333331133113332k
        333331333313332k
        333333333333332k
        222333332222222k
        333333334444332k
        333333333333332k
        333333333333332k
        222222222222332k
  oak_nes:
    <<: *oak
    sprite:
      palette: *oak_palette
      pixels: &wood_nes |
        k433333333333333
        k433333333333333
        k433333333333333
        k434444333333333
        k422223333322222
        k433333333333333
        k433333113333333
        k433331111333333
        k433311331133333
        k433313333133333
        k433333333333333
        k423333322222222
        k433333344443333
        k433333333333333
        k433333333333333
        k422222222223322
  oak_new:
    <<: *oak
    sprite:
      palette: *oak_palette
      pixels: &wood_new |
        3333333333333333
        3333333333333333
        3333333333333333
        3334444333333333
        2222223333322222
        3333333333333333
        3333333113333333
        3333331111333333
        3333311331133333
        3333313333133333
        3333333333333333
        2223333322222222
        3333333344443333
        2222222222222222
        1111111111111111
        kkkkkkkkkkkkkkkk
  oak_nsw:
    <<: *oak
    sprite:
      palette: *oak_palette
      pixels: &wood_nsw |
        333333333333332k
        333333333333332k
        333333333333332k
        333444433333332k
        222222333332222k
        333333333333332k
        333333311333332k
        333333111133332k
        333331133113332k
        333331333313332k
        333333333333332k
        222333332222222k
        333333334444332k
        333333333333332k
        333333333333332k
        222222222222332k
  oak_esw:
    <<: *oak
    sprite:
      palette: *oak_palette
      pixels: &wood_esw |
        kkkkkkkkkkkkkkkk
        5555555555555555
        3333333333333333
        3334444333333333
        2222223333322222
        3333333333333333
        3333333113333333
        3333331111333333
        3333311331133333
        3333313333133333
        3333333333333333
        2223333322222222
        3333333344443333
        3333333333333333
        3333333333333333
        2222222222223322
  oak_nesw:
    <<: *oak
    sprite:
      palette: *oak_palette
      pixels: &wood_nesw |
        3333333333333333
        3333333333333333
        3333333333333333
        3334444333333333
        2222223333322222
        3333333333333333
        3333333113333333
        3333331111333333
        3333311331133333
        3333313333133333
        3333333333333333
        2223333322222222
        3333333344443333
        3333333333333333
        3333333333333333
        2222222222223322
  pine:
    <<: &pine {glyph: "△△", ascii: "^^", fg: "#875638", bg: "#f9dcb0", layer: mob, tags: [wood, pine]}
    auto:
      tiles:
        none: pine
        n: pine_n
        e: pine_e
        s: pine_s
        w: pine_w
        ne: pine_ne
        ns: pine_ns
        nw: pine_nw
        es: pine_es
        ew: pine_ew
        sw: pine_sw
        nes: pine_nes
        new: pine_new
        nsw: pine_nsw
        esw: pine_esw
        nesw: pine_nesw
    sprite:
      palette: &pine_palette {"k": "#1a1426", "1": "#875638", "2": "#b98048", "3": "#e0b070", "4": "#f9dcb0", "5": "#fffdf4"}
      pixels: *wood_none
  pine_n: {<<: *pine, sprite: {palette: *pine_palette, pixels: *wood_n}}
  pine_e: {<<: *pine, sprite: {palette: *pine_palette, pixels: *wood_e}}
  pine_s: {<<: *pine, sprite: {palette: *pine_palette, pixels: *wood_s}}
  pine_w: {<<: *pine, sprite: {palette: *pine_palette, pixels: *wood_w}}
  pine_ne: {<<: *pine, sprite: {palette: *pine_palette, pixels: *wood_ne}}
  pine_ns: {<<: *pine, sprite: {palette: *pine_palette, pixels: *wood_ns}}
  pine_nw: {<<: *pine, sprite: {palette: *pine_palette, pixels: *wood_nw}}
  pine_es: {<<: *pine, sprite: {palette: *pine_palette, pixels: *wood_es}}
  pine_ew: {<<: *pine, sprite: {palette: *pine_palette, pixels: *wood_ew}}
  pine_sw: {<<: *pine, sprite: {palette: *pine_palette, pixels: *wood_sw}}
  pine_nes: {<<: *pine, sprite: {palette: *pine_palette, pixels: *wood_nes}}
  pine_new: {<<: *pine, sprite: {palette: *pine_palette, pixels: *wood_new}}
  pine_nsw: {<<: *pine, sprite: {palette: *pine_palette, pixels: *wood_nsw}}
  pine_esw: {<<: *pine, sprite: {palette: *pine_palette, pixels: *wood_esw}}
  pine_nesw: {<<: *pine, sprite: {palette: *pine_palette, pixels: *wood_nesw}}
  cedar:
    <<: &cedar {glyph: "↑↑", ascii: "//", fg: "#5c1e38", bg: "#f58a3c", layer: mob, tags: [wood, cedar]}
    auto:
      tiles:
        none: cedar
        n: cedar_n
        e: cedar_e
        s: cedar_s
        w: cedar_w
        ne: cedar_ne
        ns: cedar_ns
        nw: cedar_nw
        es: cedar_es
        ew: cedar_ew
        sw: cedar_sw
        nes: cedar_nes
        new: cedar_new
        nsw: cedar_nsw
        esw: cedar_esw
        nesw: cedar_nesw
    sprite:
      palette: &cedar_palette {"k": "#1a1426", "1": "#5c1e38", "2": "#9c2c3e", "3": "#dc4a44", "4": "#f58a3c", "5": "#fff2a0"}
      pixels: *wood_none
  cedar_n: {<<: *cedar, sprite: {palette: *cedar_palette, pixels: *wood_n}}
  cedar_e: {<<: *cedar, sprite: {palette: *cedar_palette, pixels: *wood_e}}
  cedar_s: {<<: *cedar, sprite: {palette: *cedar_palette, pixels: *wood_s}}
  cedar_w: {<<: *cedar, sprite: {palette: *cedar_palette, pixels: *wood_w}}
  cedar_ne: {<<: *cedar, sprite: {palette: *cedar_palette, pixels: *wood_ne}}
  cedar_ns: {<<: *cedar, sprite: {palette: *cedar_palette, pixels: *wood_ns}}
  cedar_nw: {<<: *cedar, sprite: {palette: *cedar_palette, pixels: *wood_nw}}
  cedar_es: {<<: *cedar, sprite: {palette: *cedar_palette, pixels: *wood_es}}
  cedar_ew: {<<: *cedar, sprite: {palette: *cedar_palette, pixels: *wood_ew}}
  cedar_sw: {<<: *cedar, sprite: {palette: *cedar_palette, pixels: *wood_sw}}
  cedar_nes: {<<: *cedar, sprite: {palette: *cedar_palette, pixels: *wood_nes}}
  cedar_new: {<<: *cedar, sprite: {palette: *cedar_palette, pixels: *wood_new}}
  cedar_nsw: {<<: *cedar, sprite: {palette: *cedar_palette, pixels: *wood_nsw}}
  cedar_esw: {<<: *cedar, sprite: {palette: *cedar_palette, pixels: *wood_esw}}
  cedar_nesw: {<<: *cedar, sprite: {palette: *cedar_palette, pixels: *wood_nesw}}
