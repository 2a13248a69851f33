# The Moon is one of this map's own tiles, made as the kit's are.
version: 1
name: The Roof
size: [27, 12]
tiles:
  moon:
    glyph: "☾"
    ascii: "C"
    fg: "#fff6c8"
    bg: "#5a3070"
    layer: mob
    props:
      text: {type: text, help: What she says}
    on_bump: kit.talk()
    sprite:
      palette: {"k": "#1a1426", "w": "#fffdf4", "c": "#875638", "e": "#e0b070", "y": "#ffd24f", "z": "#fff2a0", "K": "#f58fb0", "_": "#0c081858"}
      pixels: |
        .....kkkkkk.....
        ...kkzzzzzykk...
        ..kzzwwwzzzzyk..
        .kzwwwzzzzeezyk.
        .kzwwzzzzzeezyk.
        kzzezzzzzzzzzyek
        kzzzzzzzzzzzzyek
        kzzczzczzczzcyek
        kzzzcczzzzccyyek
        kzzKKzzzzzzKKyek
        kzzzzzzcczzzyyek
        .kzeezzzzzzyyek.
        .kyeezzzzyyyeek.
        ..kyyyyyyyyeek..
        ...kkeeeeeekk...
        ...._kkkkkk_....
layers:
  floor:
    legend: {"#": wall, "c": cobbles, "r": carpet, "_": sky}
    rows: |
      ___________________________
      ___________________________
      ______#_#_#_#_#_#_#_#______
      ______###############______
      ______#cccccccccrrrr#______
      ______#cccccccccrrrr#______
      ______#cccccccccrrrr#______
      ______#ccccccccccccc#______
      ______#ccccccccccccc#______
      ______###############______
      ________###########________
      _________#########_________
  doodad:
    legend: {"+": star}
    rows: |
      ....+........+.........+...
      .+......+.........+......+.
      ...........................
      ..+.....................+..
      ...........................
      +.....................+....
      ..........................+
      ...+.......................
      .......................+...
      .+.........................
      .........................+.
      ....+................+.....
    cells:
      - at: [8, 5]
        tile: goal
        name: winch
        props:
          needs: "crank, aboard"
          refusal: |
            [if not aboard] The hook is empty. It would be a great deal of winding for no Moon.
            [if not crank] The winch has no crank. There may be a spare on the floor below.
          text: |
            You wind, and up she goes, full and gold, with a drawing tucked in one crater. [wait 900]
            [if spare star] You toss the spare star after her. It is there still, a bit crooked.
            Far below, the mayor sees the well, the goose is caught in the act, and somebody small is sent, at last, to bed.
            THE END
      - at: [9, 5]
        tile: sign
        props:
          text: "THE WINCH. Check that the Moon is aboard, fit the crank, and wind."
      - {at: [13, 8], tile: stairs, name: stairs, props: {to: tower.yaml#top_stairs}}
      - at: [18, 8]
        tile: book
        props:
          text: "The visitors' book. The last entry says \"One small step\", and is very old."
  mob:
    cells:
      - at: [18, 5]
        tile: moon
        name: moon
        props:
          text: |
            The Moon is in bed, with the blanket pulled up to her first quarter.
            Moon: "I'm not coming. Four billion years I've done, and does anybody look up?"
            * The tides need you.
              Moon: "The tides only ever come in to go out again."
            * It's just a phase.
              The temperature drops by two hundred degrees.
            * [if drawing] Somebody looks up every night. She sent you this.
              The Moon holds Pim's drawing for a long time. [wait 900]
              Moon: "Is that me? She's given me legs."
              * I'm afraid so.
              * It's Tuesday's. It's her best one.
              "I've always wanted legs." She blows her nose on a cloud.
              "Well, don't stand there. I'm LATE." She climbs onto the hook. [take drawing] [remember aboard] [leave]
