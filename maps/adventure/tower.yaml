# Spikes, hidden traps, levers that work several gates each, and a secret wall.
version: 1
name: The Moon Tower
size: [29, 17]
layers:
  floor:
    legend: {"#": wall, "f": floor, "`": cracked, ";": moss, "r": carpet}
    rows: |
      ......#################......
      ....###``fff#ffff#;;;;###....
      ..###fffffff#frfff;;;;;;###..
      .##ffff`ffffffrff#;;;;;;;;##.
      .#############r#############.
      .##ffffff`ff##f##fffff`fff##.
      .#ff`ffffffff#f#fffffffffff#.
      .#fffffffffff#f#fffffffffff#.
      .#fffffffffff#r#ffffff`ffff#.
      .#fffffff`fffrrrfffffffffff#.
      .#####r#####################.
      .#ffffrfffffffff#ffffffffff#.
      .#ffffrffrrrrrff#ffffffffff#.
      .#ffffrrrrfffrrrrrrrrrrfff`#.
      .##ffffffffffffr#ff`ffrfff##.
      ..###fff`fffffff#fffffrf###..
      ....##################r##....
  doodad:
    legend: {"i": torch, "t": table, "I": pillar}
    rows: |
      .............................
      .......i........i............
      .............................
      .............................
      .............................
      ...i.....................i...
      .............................
      ..................t..........
      .............................
      .............................
      .............................
      ..i..............i........i..
      ....................I..I.....
      .............................
      .............................
      .................i...........
      .............................
    cells:
      - at: [14, 1]
        tile: stairs_up
        name: top_stairs
        props:
          to: roof.yaml#stairs
          text: Four hundred steps later...
      - at: [6, 2]
        tile: chest
        props:
          contents: crank
          text: "The chest is labelled SPARE PARTS, MOON."
      - at: [17, 2]
        tile: secret_wall
        props:
          text: "The cracked wall swings aside, a little embarrassed."
      - at: [21, 2]
        tile: chest
        props:
          contents: spare star
          text: Something in here is twinkling in its sleep.
      - {at: [14, 5], tile: gate, name: gate4}
      - {at: [14, 6], tile: gate_open, name: gate3}
      - at: [24, 6]
        tile: book
        props:
          text: |
            The butler's diary. Most days say "Still dead."
            * Look for something about the levers.
              "Madam likes all of them pulled but the third. The third is for burglars."
            * Look for gossip.
              "Madam keeps a spare star behind the cracked wall by the top stairs. I am not to tell the diary."
      - {at: [3, 7], tile: lever, props: {target: gate1, target2: gate2}}
      - {at: [5, 7], tile: lever, props: {target: gate2, target2: gate3}}
      - {at: [7, 7], tile: lever, props: {target: gate3, target2: gate4}}
      - at: [9, 7]
        tile: lever
        props:
          target: gate2
          target2: gate3
          target3: gate4
      - {at: [14, 7], tile: gate, name: gate2}
      - at: [11, 8]
        tile: sign
        props:
          text: "Each lever works several gates. This was cheaper than a lock, though not by much."
      - {at: [14, 8], tile: gate, name: gate1}
      - at: [16, 13]
        tile: spikes
        name: spikes
        props:
          to: entrance
          text: "The spikes show you out, pointedly. Perhaps the butler could help."
      - at: [15, 14]
        tile: sign
        props:
          text: Visitors are requested to keep to the carpet. The rest of the floor is for show.
      - {at: [22, 16], tile: stairs, name: entrance, props: {to: village.yaml#tower_stairs}}
  mob:
    cells:
      - at: [22, 12]
        tile: ghost
        name: butler
        props:
          text: |
            [if announced] Butler: "Do keep to the carpet. I didn't, and look at me." [stop]
            "Madam is not at home," says the butler, through whom you can see the wall.
            * She's a moon. Where else would she be?
              Butler: "I could not say. I could, but it would be 'upstairs'."
            * Boo.
              Butler: "Very droll. We do not hear that more than nightly."
            * I'm sorry to call so late.
              Butler: "Manners! I had thought they died when I did. Allow me to put away the spikes." [open spikes] [sound click] [remember announced]
              Butler: "Do keep to the carpet."
  trigger:
    cells:
      - at: [14, 4]
        tile: note
        props:
          once: true
          text: "The last gate drops behind you. The only way is up. [close gate4] [sound land]"
      - at: [4, 11]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [5, 11]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [7, 11]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [8, 11]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [9, 11]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [10, 11]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [11, 11]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [12, 11]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [13, 11]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [4, 12]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [5, 12]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [7, 12]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [8, 12]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [14, 12]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [15, 12]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [4, 13]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [5, 13]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [10, 13]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [11, 13]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [12, 13]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [6, 14]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [7, 14]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [8, 14]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [9, 14]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [10, 14]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [11, 14]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [12, 14]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [13, 14]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
      - at: [14, 14]
        tile: trap
        props:
          to: spikes
          text: Trapdoor! A long slide returns you to the start of the carpet.
