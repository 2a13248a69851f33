%YAML 1.1
---
# Legal, but laid out as no program would.
"size"   :  [ 5 ,
              3 ]    # over two lines
owner: me  # Tilery does not know this key
name: !!str 007
params:
    motto: >-
        folded over
        two lines
    long: plain text
       over two lines
    kept: |+
        blank lines follow

    list:
    - 1
    -   - 2
        - 3
tiles:
    bare:
    odd:    # a tile
        glyph: '#'
        solid: yes
        tags: one
layers:
    mob:
        cells:
        -   at:
            - 1
            - 1
            tile: player   # sequence at the key's own level
        -
            # below the dash
            at: [0, 0]
            tile: box
            on_bump: game.say("Hi")  # a real comment
        - # beside the dash
          {at: [4, 2], tile: cat}
            # a deep comment
    effect:
    floor:
        rows: |4-   # explicit indentation
              💣日日
            ##..

            
        legend: {
            "#": wall,   # after a comma
            # on its own line
            💣: odd, 日: bare,
            .: floor
        }
    doodad: {cells: [{at: [2, 0], tile: sign, props: {text: "two\nlines"}}]}
    trigger:
        legend:
            ~: plate
            1: stairs
        rows: |
            ~....
            ..1..
            .....
         # a comment that is left of the rows
...
