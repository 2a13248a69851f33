version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    depguard:
      rules:
        # The direction of imports: cmd, editor, player, script, game, tilemap, internal.
        internal:
          files: ["${base-path}/internal/**"]
          list-mode: lax
          allow: [tilery/internal]
          deny:
            - {pkg: tilery/, desc: internal is plumbing}
        tilemap:
          files: ["${base-path}/tilemap/**", "!$test"]
          deny:
            - {pkg: tilery/editor, desc: tilemap is below it}
            - {pkg: tilery/player, desc: tilemap is below it}
            - {pkg: tilery/script, desc: tilemap is below it}
            - {pkg: tilery/game, desc: tilemap is below it}
        game:
          files: ["${base-path}/game/**", "!$test"]
          deny:
            - {pkg: tilery/editor, desc: game is below it}
            - {pkg: tilery/player, desc: game is below it}
            - {pkg: tilery/script, desc: game is below it}
        script:
          files: ["${base-path}/script/**", "!$test"]
          deny:
            - {pkg: tilery/editor, desc: script is below it}
            - {pkg: tilery/player, desc: script is below it}
        player:
          files: ["${base-path}/player/**", "!$test"]
          deny:
            - {pkg: tilery/editor, desc: player is below it}
        cmd:
          files: ["$all", "!${base-path}/cmd/**"]
          deny:
            - {pkg: tilery/cmd, desc: only cmd imports cmd}

        # The editor and the player have no screen.
        screen:
          files: ["$all", "!${base-path}/cmd/**", "!${base-path}/editor/tui/**", "!${base-path}/player/tui/**", "!${base-path}/internal/tui/**", "!$test"]
          deny:
            - {pkg: tilery/internal/tui, desc: only a front end has a screen}
            - {pkg: tilery/player/tui, desc: only a front end has a screen}
            - {pkg: tilery/editor/tui, desc: only a front end has a screen}
        controller:
          files: ["${base-path}/player/*.go", "!$test"]
          deny:
            - {pkg: os, desc: the controller gets a Store and a Scheduler}
            - {pkg: tilery/player/, desc: the controller gets a Store and a Scheduler}

        # The layers of the editor.
        editor:
          files: ["${base-path}/editor/**", "!$test"]
          deny:
            - {pkg: tilery/tilemap/convert, desc: cmd passes the editor its importers and exporters}
        editor-state:
          files: ["${base-path}/editor/document/**", "${base-path}/editor/pixel/**", "${base-path}/editor/workspace/**", "${base-path}/editor/refactor/**", "${base-path}/editor/tools/**", "${base-path}/editor/diagnostics/**", "${base-path}/editor/clipboard/**", "${base-path}/editor/recovery/**", "!$test"]
          deny:
            - {pkg: tilery/editor/dialog, desc: a state package never prompts}
            - {pkg: tilery/editor/command, desc: a state package never prompts}
        editor-document:
          files: ["${base-path}/editor/document/**", "${base-path}/editor/pixel/**", "${base-path}/editor/tools/**", "!$test"]
          deny:
            - {pkg: tilery/editor/workspace, desc: it works on one map}
            - {pkg: tilery/editor/refactor, desc: it works on one map}
            - {pkg: tilery/editor/diagnostics, desc: it works on one map}
        editor-workspace:
          files: ["${base-path}/editor/workspace/**", "!$test"]
          deny:
            - {pkg: tilery/editor/tools, desc: workspace is below it}
            - {pkg: tilery/editor/refactor, desc: workspace is below it}
            - {pkg: tilery/editor/diagnostics, desc: workspace is below it}

        # Libraries that have one importer.
        lua:
          files: ["$all", "!${base-path}/script/**"]
          deny:
            - {pkg: github.com/yuin/gopher-lua, desc: only script runs Lua}
        unsafe:
          files: ["${base-path}/script/**", "!${base-path}/script/internal/luavm/**"]
          deny:
            - {pkg: unsafe, desc: use a function of luavm}
        tcell:
          files: ["$all", "!${base-path}/internal/tui/terminal/**", "!${base-path}/internal/tui/tuitest/**", "!$test"]
          deny:
            - {pkg: github.com/gdamore/tcell, desc: only terminal uses tcell}
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
