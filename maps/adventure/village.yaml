# Where the game starts. Everything here is a tile with properties: there is no Lua.
version: 1
name: Nether Wick
size: [38, 17]
params:
  intro: |
    THE MOON IS LATE
    It is eleven at night, and she has not come up. You light the village's three lamps, so this is felt to be your department.
    The mayor, by the well, wants a word. Walk into people to talk.
layers:
  floor:
    legend: {'"': grass, ",": meadow, ":": dirt, "~": water, "&": hedge, "#": wall, "-": boards, "R": roof, "B": brick, "o": window, "c": cobbles, "s": sand, "=": bridge, "w": shallows}
    rows: |
      """"""""",,"""""#####""""""",,""""""""
      """"""""",,"""""##"##""""""",,""""""""
      ""BBBBBBBBBB""""##c##""""RRRRRR"""""""
      ""B----B---B"""""cccc""""RRRRRR"""""""
      ""B--------B"""""ccc"""""BoB:oB"""""""
      ""B----BBBBB""ccccccccc""""":""",,""""
      ""BoB-BoB"""""ccccccccc""""":""",,""""
      """"":""""""""ccccccccc""""":"""""""""
      """""::::::::cccccccccc:::::::::::::::
      """"""""":""""ccccccccc""""""":"""""""
      """RRRRR":",,""ccccccc""",,""":"""""""
      """RRRRR":",,,""":"""""",,sss::ss"""""
      """Bo:oB":""""""":""""""ssw~~~=~ss,"""
      """"":::::""""""":""""""s~~~~~"~~ws"""
      """""""""""&&&&&":"&&&&"ssw~~~~~~ss"""
      """"",,""""&,,,,,,,,,,&""sss~~~sss""""
      """"",,""""&&&&&&&&&&&&"""""""""""""""
    cells:
      - {at: [30, 13], tile: bridge}
      - {at: [25, 14], name: shore}
  doodad:
    legend: {"T": tree, "A": pine, "*": flower, "i": torch, "t": table}
    rows: |
      ATAATATAATATAATA.....ATAATATAATAATATAA
      TA...........TA.......AT........TATATA
      A..............*.....*............ATAT
      T..i............i...............*..TAT
      A...t........T......................AA
      T....................................T
      A.........*.........................TA
      T..*...*..................T..........A
      A.....................................
      T.T..................................A
      A.............*.......*.........*..TAT
      T...................................TA
      A............T.......T..............AT
      T.*..................................A
      AT..................................TA
      TAT.........*.*....*.*.............TAT
      ATATAATATAT............TAATATAATATATAA
    cells:
      - {at: [18, 1], tile: stairs_up, name: tower_stairs, props: {to: tower.yaml#entrance}}
      - at: [18, 2]
        tile: locked_door
        name: tower_door
        props:
          key: brass key
          refusal: "The Moon Tower is locked. The keyhole is brass, and has been pecked."
      - at: [10, 3]
        tile: stairs
        name: cellar_stairs
        props:
          to: cellar.yaml#chute
          text: The stairs turn out to be a flour chute.
      - at: [21, 3]
        tile: sign
        props:
          text: "MOON TOWER. Rises nightly. No hawkers, no howling."
      - at: [7, 4]
        tile: locked_door
        props:
          key: cellar key
          refusal: The cellar door is locked. The baker has the key.
      - at: [28, 4]
        tile: sign
        props:
          text: "A note on the door: \"Gone to look for the Moon. Back when we can find the house.\""
      - {at: [5, 6], tile: door}
      - at: [22, 6]
        tile: sign
        props:
          text: "NETHER WICK. Twinned with Upper Wick, which denies it."
      - at: [18, 7]
        tile: well
        props:
          text: |
            A wishing well. It seems pleased with all the apologies.
            * Wish for the Moon.
              "Everybody asks for that," says the well.
            * Wish for an easier job.
              "I'm a hole," says the well. "It's not all it's cracked up to be."
            * Leave well alone.
      - at: [33, 7]
        tile: sign
        props:
          text: "East: the Mildly Enchanted Wood. Please take your curses home with you."
      - at: [5, 12]
        tile: sign
        props:
          text: "CANDLES. Underneath, in wet paint: \"Prices have gone up, for no reason.\""
      - at: [17, 15]
        tile: stairs
        name: garden_stairs
        props:
          to: cellar.yaml#way_out
          needs: baked
          refusal: The bakery's cellar hatch. It is for customers only.
  mob:
    cells:
      - at: [5, 3]
        tile: villager
        name: baker
        props:
          text: |
            [if Gerald]
              Baker: "Gerald! You're cold! You've got fluff on you!"
              There is a tearful reunion, then some kneading. [take Gerald] [give bun] [remember baked]
              Baker: "Mind, it's hot. And don't let that goose haggle."
            [else if baked] Baker: "He's having a lie-down under a damp cloth. Thank you, dear."
            [else if searching] Baker: "Through that door and down the stairs. Be tactful. He's very cultured."
            [else]
              Baker: "No buns tonight. Gerald has walked out on me."
              * Your husband?
                Baker: "My sourdough. Forty years I've fed him, and now he's sulking in the cellar."
              * Who is Gerald?
                Baker: "My sourdough. I said the word 'yeast' and he oozed off down the cellar stairs."
              Baker: "Would you talk to him?"
              * I'll bring him back.
                Baker: "Bless you. Take a jar." [give cellar key, jar] [remember searching]
              * I don't do counselling.
                Baker: "Then I don't do buns."
      - at: [16, 6]
        tile: elder
        name: mayor
        props:
          text: |
            [if drawing] Mayor: "Still dark, I see. I say I see." [stop]
            Mayor: "Lamplighter! Eleven o'clock and no Moon. I have apologised to that well twice."
            * What should I do?
              Mayor: "Climb the Moon Tower and knock. Firmly, but as if we could manage without."
              Mayor: "You'll need the brass key, of course."
              * Where is it?
                Mayor: "It has been... delegated. To a goose. She lives in the wood, to the east."
                Mayor: "Take her a bun. The baker, to the west, knows the kind."
              * You've lost it, haven't you?
                Mayor: "I was mugged. By a goose. She went east, into the wood."
                Mayor: "She can be bought with buns. See the baker, to the west, and tell nobody."
            * Have you tried waiting?
              Mayor: "The council waited for an hour, and then voted to send you."
              Mayor: "The tower is north, the baker is west, and a goose to the east has the key."
            * I'm the well.
              Mayor: "I do beg your pardon."
      - {at: [19, 10], tile: player}
      - at: [30, 13]
        tile: child
        name: pim
        props:
          text: |
            [if drawing] Pim: "Remember: a SOGGY troll. You have to do the voice." [stop]
            "I draw the Moon every night," says Pim. "Tonight I've only done the black bit."
            * I'm going up to fetch her.
              Pim: "Then give her this. It's Tuesday's. It's my best one." [give drawing]
              Pim: "And there's a troll in the wood. He likes riddles, so you can borrow mine:"
              Pim: "What's under a bridge and goes drip? A soggy troll." [remember riddle]
            * Shouldn't you be in bed?
              Pim: "Bedtime is when the Moon's over the bakery. Those are the rules."
      - at: [8, 14]
        tile: cat
        props:
          text: |
            The cat can see perfectly well, and does not understand the fuss.
            * Stroke the cat.
              It is noted in your file.
            * Ask for advice.
              [if brass key] The cat looks north, at the tower, and then at you, with pity.
              [else if bun, drawing] The cat looks east, and mimes a goose.
              [else if bun] The cat looks at the child on the jetty until you do too.
              [else if baked] The cat looks up, a long way up.
              [else] The cat looks at the bakery, and licks its lips.
  trigger:
    cells:
      - {at: [37, 8], tile: exit, name: east_road, props: {to: wood.yaml#west_road}}
