# A drawbridge that a dialogue opens, and a maze of teleporters.
version: 1
name: The Mildly Enchanted Wood
size: [38, 14]
layers:
  floor:
    legend: {'"': grass, ",": meadow, ":": dirt, "~": water, "&": hedge, "s": sand, ";": moss, "w": shallows}
    rows: |
      """";;""""""~~"""""";"""""""";;;""""""
      """";;;"""""~~""""";;;"""""";;;;;"""""
      """;;;;;"""~~~"""";;;;;"";;;;;;;;;""""
      """";;;""""~~"""""";;;;""";;;;;;;;""""
      """"""""""s~~"""""";;;;""""";;;;""""""
      """""""",,s~~s""""";;";"""""";;"""""""
      :::::::""""~~""""""""~~~~~~~~~~~~~~~""
      """"""::::::::::""""~~~~ssssss~~~~~~~"
      """"""""""s~~"":::""~~~ss,,,,ss~~~~~~"
      """",,""""s~~~""""""~~sss,,,,,&&&&~~~"
      """,,,""""""~~""""""~~ss,,,,,,,,,&~~~"
      """"""""""""w~~"""""~~~ss,,,,,&&&&~~~"
      """""""""""""~~"""""~~~~sssssss~~~~~""
      """""""""""""~~""""""~~~~~~~~~~~~~""""
    cells:
      - {at: [29, 3], name: second_glade}
      - {at: [21, 4], name: first_glade}
      - {at: [11, 7], tile: drawbridge, name: bridge_west}
      - {at: [12, 7], tile: drawbridge, name: bridge_east}
      - {at: [24, 9], name: island}
  doodad:
    legend: {"T": tree, "A": pine, "*": flower, "m": mushroom, "0": boulder, "/": feather}
    rows: |
      ATAATATAATAA..ATAATATAATAATATAATATAATA
      TAT...m.TATA..TATA./...ATAT.......TATA
      AT.......AT...ATA.../...AT....../..ATT
      TA.......T...AATA........A...../...TAA
      A..T.........TATAT......TAT..../..TATA
      T...............TATATAATATATAATATAATAT
      ...............*...AT...............TA
      A...T..............T.................T
      T.*.....T..........A.......*.........A
      AT.................T.................T
      TA........T....m..TA....../../.......A
      ATA.......AT...TATAT.......*.........T
      TATA.T.0.TATA..ATATA................TA
      ATATAATATATAT..TATATA.............ATAT
    cells:
      - at: [21, 1]
        tile: teleporter
        props:
          to: second_glade
          text: Whoosh. It smells faintly of goose.
      - at: [28, 1]
        tile: teleporter
        props:
          to: first_glade
          text: Somebody giggles. You have seen this glade before.
      - at: [32, 1]
        tile: teleporter
        props:
          to: first_ring
          text: Your journey is important to the fairies. Please try again.
      - at: [18, 3]
        tile: teleporter
        props:
          to: first_ring
          text: "You arrive, with a flourish, back where you began."
      - at: [23, 3]
        tile: teleporter
        props:
          to: first_ring
          text: "\"Rail replacement ring,\" says a small voice."
      - at: [28, 4]
        tile: teleporter
        props:
          to: first_ring
          text: "This ring terminates here. All change, please."
      - at: [32, 4]
        tile: teleporter
        props:
          to: island
          text: Whoosh. It smells strongly of goose.
      - at: [5, 5]
        tile: sign
        props:
          text: "TROLL BRIDGE. Toll: one riddle. (The R was added later, and he has grown into it.)"
      - at: [17, 6]
        tile: sign
        props:
          text: FAIRY RINGS. Mind the gap. Lost geese are asked to stop moulting by the right ones.
      - at: [18, 8]
        tile: teleporter
        name: first_ring
        props:
          to: first_glade
          text: The wood goes sideways.
      - at: [7, 10]
        tile: statue
        props:
          text: "A statue of a man looking at something behind you. The plaque gives his last words: \"Oh look, a basili\""
      - at: [23, 10]
        tile: teleporter
        props:
          to: first_ring
          text: The wood goes the other sideways.
      - at: [32, 10]
        tile: key
        name: brass_key
        props:
          item: brass key
          text: It is still warm. She was trying to hatch it.
  mob:
    cells:
      - at: [5, 2]
        tile: skeleton
        props:
          text: |
            "I'm waiting for the troll to think of the answer," says the skeleton. "Shouldn't be long."
            * What was your riddle?
              Skeleton: "Do you know, it's gone clean out of my head. Most things have."
            * Good luck.
      - at: [10, 6]
        tile: troll
        name: troll
        props:
          text: |
            [if crossed] "Soggy," the troll murmurs, wiping his eyes. "Because of the water." [stop]
            Troll: "Halt. I used to ask the riddles, but everyone knew them. Now you ask me."
            * What has four legs in the morning...
              Troll: "Man. Or a table, with a bad day ahead of it. Heard it."
            * What have I got in my bag?
              Troll: "That's not a riddle, that's a customs form."
            * [if riddle] What's under a bridge and goes drip?
              He thinks until moss starts to form. "I give up."
              * A leaky pipe.
                Troll: "That's just plumbing. Are you sure you're telling it right?"
              * A soggy troll.
                Troll: "It's ME! It's funny because it's ME!"
                He falls against the winch, and the bridge comes down. [wait] [open bridge_west] [open bridge_east] [sound land] [remember crossed]
            * [else] I don't know any new ones.
              Troll: "Ask a child. They've all got one. There's one on the village pond most nights."
      - at: [30, 10]
        tile: goose
        name: goose
        props:
          text: |
            The goose stands between you and something brass. "Honk," she says, as an opening offer.
            * Reason with her.
              You set out the case for moonlight. She hears you out, and bites your knee.
            * Honk back.
              You have said something about her mother. It is best to wait a moment.
            * [if bun] Offer the bun.
              "Honk," she says, meaning two buns.
              * One bun. Final offer.
                She respects you, briefly. She takes the bun and leaves, to ruin somewhere else. [take bun] [leave]
              * I could ask the baker...
                She scents weakness. "Honk." It is now three buns.
            * Back away slowly.
  trigger:
    cells:
      - {at: [0, 6], tile: exit, name: west_road, props: {to: village.yaml#east_road}}
