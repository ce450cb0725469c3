openapi: 3.1.0
info:
  title: trilha
  version: "1"
  description: >-
    Exact values for Nine Men's Morris and its variants, from `trilha serve`. Every value is for the player to
    move. Replies may gain fields. The operations under /api/rooms are for games between friends.
  license: { name: MIT, identifier: MIT }
servers:
  - url: http://127.0.0.1:8724

paths:
  /api/query:
    get:
      operationId: query
      summary: The value of a position, with its moves ranked
      parameters:
        - $ref: "#/components/parameters/position"
        - $ref: "#/components/parameters/moves"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/value_only"
        - $ref: "#/components/parameters/rules"
      responses:
        "200":
          description: What `query --json` prints
          content: { application/json: { schema: { $ref: "#/components/schemas/Answer" } } }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      operationId: queryBatch
      summary: An answer for each position of a batch
      parameters:
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/value_only"
        - $ref: "#/components/parameters/rules"
      requestBody:
        description: A position a line, CSV or JSON Lines, of at most 16 MiB. The media type is not looked at.
        required: true
        content: { text/plain: { schema: { type: string }, example: "start\n" } }
      responses:
        "200":
          description: A line for each position, in order. The schema is that of one line.
          content:
            application/x-ndjson:
              schema: { anyOf: [{ $ref: "#/components/schemas/Answer" }, { $ref: "#/components/schemas/Refusal" }] }
        default: { $ref: "#/components/responses/Refusal" }

  /api/analyse:
    post:
      operationId: analyse
      summary: Review a file of games
      parameters:
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/judge_by"
        - $ref: "#/components/parameters/rules"
      requestBody: { $ref: "#/components/requestBodies/Games" }
      responses:
        "200":
          description: What `analyse --report --json` prints, with the rules of each game. A file of one unreadable game is refused.
          content: { application/json: { schema: { $ref: "#/components/schemas/Reviews" } } }
        default: { $ref: "#/components/responses/Refusal" }

  /api/game:
    get:
      operationId: game
      summary: What the rules say about a game, which needs no tables
      parameters:
        - $ref: "#/components/parameters/position"
        - $ref: "#/components/parameters/moves"
        - $ref: "#/components/parameters/notation"
        - { name: white, in: query, description: A name for the PGN, schema: { type: string } }
        - { name: black, in: query, description: A name for the PGN, schema: { type: string } }
        - { name: date, in: query, description: "For the PGN, as 2026.12.30", schema: { type: string } }
        - name: resigned
          in: query
          description: Gives the PGN its Result and Termination
          schema: { enum: [white, black] }
        - $ref: "#/components/parameters/rules"
      responses:
        "200":
          description: The game
          content: { application/json: { schema: { $ref: "#/components/schemas/Game" } } }
        default: { $ref: "#/components/responses/Refusal" }

  /api/bot:
    get:
      operationId: bot
      summary: A bot's move
      parameters:
        - $ref: "#/components/parameters/position"
        - $ref: "#/components/parameters/moves"
        - $ref: "#/components/parameters/notation"
        - name: level
          in: query
          description: From 1 to the `levels` of /api/rules, which is perfect and the default
          schema: { type: integer, minimum: 1 }
        - $ref: "#/components/parameters/seed"
        - $ref: "#/components/parameters/rules"
      responses:
        "200":
          description: The move, or null if the game is over
          content:
            application/json:
              schema: { type: object, required: [move], properties: { move: { type: [string, "null"] } } }
        default: { $ref: "#/components/responses/Refusal" }

  /api/rules:
    get:
      operationId: rules
      summary: The rule options, and the rule sets with how far each is solved
      parameters:
        - $ref: "#/components/parameters/rules"
      responses:
        "200":
          description: The catalogue
          content: { application/json: { schema: { $ref: "#/components/schemas/Catalogue" } } }
        default: { $ref: "#/components/responses/Refusal" }

  /api/codes:
    get:
      operationId: codes
      summary: Every code that a reply may hold, for a client that words them itself
      parameters:
        - $ref: "#/components/parameters/rules"
      responses:
        "200":
          description: The codes of problems and warnings, of their `field`, of lacked rules, and of a move's `kind` and `shows`
          content:
            application/json:
              schema:
                type: object
                required: [problems, fields, lacked, kinds, shows]
                properties:
                  problems: &codes { type: array, items: { type: string } }
                  fields: *codes
                  lacked: *codes
                  kinds: *codes
                  shows: *codes
        default: { $ref: "#/components/responses/Refusal" }

  /api/puzzles:
    get:
      operationId: seededPuzzles
      summary: Puzzles from seeded games
      parameters:
        - $ref: "#/components/parameters/count"
        - $ref: "#/components/parameters/difficulty"
        - $ref: "#/components/parameters/theme"
        - $ref: "#/components/parameters/seed"
        - $ref: "#/components/parameters/rules"
      responses: &puzzles
        "200":
          description: Fewer than were asked for, if the search finds no more
          content:
            application/json:
              schema:
                type: object
                required: [puzzles]
                properties: { puzzles: { type: array, items: { $ref: "#/components/schemas/Puzzle" } } }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      operationId: puzzlesFromGames
      summary: Puzzles from a file of games
      parameters:
        - $ref: "#/components/parameters/count"
        - $ref: "#/components/parameters/difficulty"
        - $ref: "#/components/parameters/theme"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/judge_by"
        - $ref: "#/components/parameters/rules"
      requestBody: { $ref: "#/components/requestBodies/Games" }
      responses: *puzzles

  /api/try:
    get:
      operationId: tryMove
      summary: One move, judged as in a review
      parameters:
        - $ref: "#/components/parameters/position"
        - $ref: "#/components/parameters/moves"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/move"
        - $ref: "#/components/parameters/rules"
      responses:
        "200":
          description: A ply, without the fields that would give a better move away
          content: { application/json: { schema: { $ref: "#/components/schemas/Ply" } } }
        default: { $ref: "#/components/responses/Refusal" }

  /api/rooms:
    post:
      operationId: openRoom
      summary: Open a room and take its first seat. The reply has the seat's token, and the invitation.
      parameters:
        - { name: side, in: query, schema: { enum: [white, black], default: white } }
        - $ref: "#/components/parameters/rules"
      responses: &room
        "200":
          description: The room, as this player or a watcher may see it
          content: { application/json: { schema: { $ref: "#/components/schemas/Room" } } }
        default: { $ref: "#/components/responses/Refusal" }

  /api/rooms/{room}:
    get:
      operationId: lookAtRoom
      summary: A room as it is. With no token, as a watcher sees it.
      security: [{}, { seat: [] }]
      parameters:
        - $ref: "#/components/parameters/room"
        - name: after
          in: query
          description: While the room has this version, wait up to 20 s for a change
          schema: { type: integer }
      responses: *room

  /api/rooms/{room}/join:
    post:
      operationId: joinRoom
      summary: Take the second seat. The reply has its token.
      description: >-
        A guest may send 32 random hexadecimal digits, in lower case, as the token for the seat. Asking again
        with them gives the same seat, so a lost reply loses nothing.
      security: [{}, { seat: [] }]
      parameters:
        - $ref: "#/components/parameters/room"
        - { name: invitation, in: query, required: true, schema: { type: string } }
      responses: *room

  /api/rooms/{room}/move:
    post:
      operationId: moveInRoom
      summary: Play a whole turn
      security: [{ seat: [] }]
      parameters:
        - $ref: "#/components/parameters/room"
        - $ref: "#/components/parameters/move"
        - name: version
          in: query
          description: Refuse the move unless the room still has this version
          schema: { type: integer }
      responses: *room

  /api/rooms/{room}/resign:
    post:
      operationId: resign
      summary: Resign
      security: [{ seat: [] }]
      parameters:
        - $ref: "#/components/parameters/room"
      responses: *room

  /api/rooms/{room}/rematch:
    post:
      operationId: askForRematch
      summary: Ask for a new game with the colours swapped, which starts when both have asked
      security: [{ seat: [] }]
      parameters:
        - $ref: "#/components/parameters/room"
      responses: *room

components:
  securitySchemes:
    seat: { type: http, scheme: bearer, description: The token of a seat in a room }

  parameters:
    position:
      name: position
      in: query
      required: true
      description: '`start`, `BOARD TURN WHITE_IN_HAND BLACK_IN_HAND [CLOCK] [ban:d6-d7]`, or any other notation'
      schema: { type: string }
      example: ......B..W...B..B..W..W. w 0 0
    moves:
      name: moves
      in: query
      description: Played from the position, as the game's history. Rules that they state hold, unless a parameter gives others.
      schema: { type: string }
    notation:
      name: notation
      in: query
      description: What bare numbers are, in `moves` or in a file of games
      schema: { enum: [auto, openspiel], default: auto }
    judge_by:
      name: judge_by
      in: query
      description: With `record`, the rule parameters hold only for what a record does not state. With `request` they outrank it.
      schema: { enum: [record, request], default: record }
    move: { name: move, in: query, required: true, schema: { type: string }, example: d2-a1 }
    value_only:
      name: value_only
      in: query
      description: Leave out the moves, which is much faster
      schema: { type: boolean, default: false }
    seed:
      name: seed
      in: query
      description: The same seed gives the same reply. By default it is random.
      schema: { type: integer, minimum: 0 }
    count: { name: count, in: query, schema: { type: integer, minimum: 1, maximum: 100000, default: 1 } }
    difficulty: { name: difficulty, in: query, schema: { type: integer, minimum: 1, maximum: 5 } }
    theme: { name: theme, in: query, description: One of the `themes` of /api/rules, schema: { type: string } }
    room: { name: room, in: path, required: true, schema: { type: string } }
    rules:
      name: rule_options
      in: query
      description: Each field is a parameter of its own. They change the server's rules, or the preset `rules`.
      style: form
      explode: true
      schema:
        type: object
        properties:
          rules: { enum: [trilha, classic, twelve, morabaraba, lasker] }
          men: { type: string, description: "From 3 to 12, or White's and Black's as in `9,7`" }
          diagonals: { type: boolean }
          place_or_move: { type: boolean }
          flying: { type: boolean }
          fly_at: { enum: ["3", "4"] }
          empty_hand_flying: { type: boolean }
          return_ban: { enum: [none, federation, sanmill] }
          multiple_removals: { type: boolean }
          unprotected_mills: { type: boolean }
          safe_mills: { type: boolean }
          blocked: { enum: [loss, draw] }
          limit: { type: string, description: "Plies, or `none`" }
          endgame_limit: { type: string, description: "Plies, or `none`" }
          full_board: { enum: [draw, loss] }

  requestBodies:
    Games:
      description: Games in any notation, of at most 4 MiB and 200,000 plies. The media type is not looked at.
      required: true
      content: { text/plain: { schema: { type: string }, example: 1. d6 f4 2. d2 * } }

  responses:
    Refusal:
      description: >-
        400 for bad input, 403 for a foreign host or origin, 404 for a missing table, 413 and 414 for a request
        that is too large, 500 for a damaged table, and 503 for a search of puzzles that takes too long
      content: { application/json: { schema: { $ref: "#/components/schemas/Refusal" } } }

  schemas:
    Value: { enum: [win, draw, loss, unknown] }
    Colour: { enum: [white, black] }
    ColourOrNull: { enum: [white, black, null] }
    Phase: { enum: [placing, sliding, flying] }
    Moves:
      description: Whole turns, each like `d6`, `d6xa1`, `d6-d5`, `d6-d5xa1` or `a7xe3xd6`
      type: [array, "null"]
      items: { type: string }
    Lines:
      description: Rows of three points
      type: array
      items: { type: array, items: { type: string }, minItems: 3, maxItems: 3 }
    BothSides:
      type: object
      required: [white, black]
      properties: { white: { type: integer }, black: { type: integer } }
    Dtz:
      description: Plies to the next removal, placement or the end. Null for a draw, and while placing.
      type: [integer, "null"]
    Dtm: { description: Plies to the end. Null for a draw and without DTM tables., type: [integer, "null"] }
    Note:
      type: [object, "null"]
      required: [kind, text]
      properties: { kind: { description: A fixed name for programs, type: string }, text: { type: string } }
    Problem:
      description: A code, with its arguments as further fields
      type: object
      required: [code]
      properties: { code: { type: string } }
      additionalProperties: true

    Refusal:
      type: object
      required: [error, problem]
      properties:
        error: { description: The reason in English, type: string }
        problem: { $ref: "#/components/schemas/Problem" }
        missing:
          description: The table that is missing, and the command that solves it
          type: object
          required: [table, command]
          properties: { table: { type: string }, command: { type: string } }

    Answer:
      type: object
      required: [position, turn, value, dtz, dtm, ending, notes, rules]
      properties:
        position: { type: string }
        turn: { $ref: "#/components/schemas/Colour" }
        bans: { description: The steps that the return ban forbids. Absent if none., type: array, items: { type: string } }
        value: { $ref: "#/components/schemas/Value" }
        dtz: { $ref: "#/components/schemas/Dtz" }
        dtm: { $ref: "#/components/schemas/Dtm" }
        best: { description: Absent with `value_only`. Null if the game is over., type: [string, "null"] }
        moves:
          description: Best first. Absent with `value_only`.
          type: array
          items: { $ref: "#/components/schemas/RankedMove" }
        ending: { $ref: "#/components/schemas/Note", description: Why the game is over }
        notes: { type: array, items: { $ref: "#/components/schemas/Note" } }
        rules: { description: In words, type: string }
    RankedMove:
      description: Its value is for the player who makes it, and its distances count it
      type: object
      required: [move, value, dtz, dtm]
      properties:
        move: { type: string }
        value: { $ref: "#/components/schemas/Value" }
        dtz: { $ref: "#/components/schemas/Dtz" }
        dtm: { $ref: "#/components/schemas/Dtm" }
        replies: { description: How many the opponent has, type: [integer, "null"] }
        losing_replies: { description: How many of them lose, type: [integer, "null"] }
        traps: { $ref: "#/components/schemas/Moves", description: The losing replies }
        reason: { type: [string, "null"] }

    Reviews:
      type: object
      required: [games]
      properties:
        games:
          type: array
          items: { anyOf: [{ $ref: "#/components/schemas/Review" }, { $ref: "#/components/schemas/Unreadable" }] }
        players: { type: array, items: { $ref: "#/components/schemas/Player" } }
    Unreadable:
      description: A game that cannot be read
      type: object
      required: [error]
      properties: { error: { type: string }, problem: { $ref: "#/components/schemas/Problem" } }
    Review:
      type: object
      required: [tags, rules, rule_set, start, final, summary, deciding, warnings, plies, missing_command]
      properties:
        tags: { type: object, additionalProperties: { type: string } }
        result: { description: The record's own, enum: ["1-0", "0-1", "1/2-1/2", null] }
        rules: { description: "Those that it is judged by, in words", type: string }
        rule_set: { $ref: "#/components/schemas/RuleSet" }
        record_rules: { description: "Those that it was played by, in words", type: string }
        record_rule_set: { $ref: "#/components/schemas/RuleSet" }
        rules_from: { description: Who gave the rules that it is judged by, enum: [record, default, choice] }
        lacked: { description: Codes of the record's rules that trilha lacks, type: array, items: { type: string } }
        unjudged: { description: The plies that could not be judged, type: integer }
        start: { type: string }
        final: { type: string }
        summary: { type: string }
        deciding: { description: The ply of the mistake that decided the game, type: [integer, "null"] }
        warnings: { type: array, items: { type: string } }
        warning_codes: { type: array, items: { $ref: "#/components/schemas/Problem" } }
        plies: { type: array, items: { $ref: "#/components/schemas/Ply" } }
        missing_command: { description: Solves the first table that was missing, type: [string, "null"] }
    Ply:
      description: A move, judged for the player who made it
      type: object
      required: [move, before, after, mistake]
      properties:
        ply: { description: From 1, type: integer }
        turn: { $ref: "#/components/schemas/Colour" }
        phase: { $ref: "#/components/schemas/Phase" }
        move: { type: string }
        before: { $ref: "#/components/schemas/Value" }
        after: { $ref: "#/components/schemas/Value" }
        best: { type: [string, "null"] }
        judged: { type: boolean }
        decision: { description: Some legal move would have given away a win or a draw, type: boolean }
        mistake: { $ref: "#/components/schemas/Mistake" }
        kind: { $ref: "#/components/schemas/MistakeKind" }
        refutation: { $ref: "#/components/schemas/Moves", description: The moves that punish a mistake }
        shows: { $ref: "#/components/schemas/Gain" }
        missed_win_in_1: { type: boolean }
        better: { $ref: "#/components/schemas/Moves" }
        note: { description: A draw rule that the value depends on, type: [string, "null"] }
        comment: { type: [string, "null"] }
        position: { description: After the move, type: string }
    Mistake: { enum: [win_to_draw, win_to_loss, draw_to_loss, null] }
    MistakeKind: { description: Such as `mill-not-blocked`, type: [string, "null"] }
    Gain: { description: What the end of a line shows. Such as `piece-won`., type: [string, "null"] }
    Accuracy: { description: The share of decisions with no mistake, type: [number, "null"] }
    Player:
      type: object
      required: [name, wins, draws, losses, decisions, mistakes, accuracy]
      properties:
        name: { type: string }
        games: { type: integer }
        unjudged: { description: Plies that count for nothing here, type: integer }
        wins: { type: integer }
        draws: { type: integer }
        losses: { type: integer }
        decisions: { type: integer }
        mistakes: { type: integer }
        accuracy: { $ref: "#/components/schemas/Accuracy" }
        phases:
          type: array
          items:
            type: object
            properties:
              phase: { $ref: "#/components/schemas/Phase" }
              decisions: { type: integer }
              mistakes: { type: integer }
              accuracy: { $ref: "#/components/schemas/Accuracy" }
        kinds:
          description: The commonest first
          type: array
          items:
            type: object
            properties: { kind: { $ref: "#/components/schemas/MistakeKind" }, count: { type: integer } }
        worst:
          type: array
          items:
            type: object
            properties:
              game: { description: From 1, type: integer }
              ply: { type: integer }
              position: { description: Before the move, type: string }
              move: { type: string }
              mistake: { $ref: "#/components/schemas/Mistake" }
              kind: { $ref: "#/components/schemas/MistakeKind" }
              best: { type: [string, "null"] }
              refutation: { $ref: "#/components/schemas/Moves" }
              opponent: { type: string }

    Puzzle:
      type: object
      required: [position, moves, goal, solution, difficulty, themes]
      properties:
        position: { type: string }
        start: { description: The first position of the game that led there, type: string }
        moves: { $ref: "#/components/schemas/Moves", description: That game }
        goal: { enum: [win, draw] }
        solution: { $ref: "#/components/schemas/Moves", description: Both sides' moves }
        accepted:
          description: The moves that are right at each of the solver's turns
          type: array
          items: { $ref: "#/components/schemas/Moves" }
        shows: { $ref: "#/components/schemas/Gain" }
        difficulty: { type: integer, minimum: 1, maximum: 5 }
        themes: { type: array, items: { type: string } }
        rules: { description: In words, type: string }
        rule_set: { $ref: "#/components/schemas/RuleSet" }

    Game:
      type: object
      required: [rules, start, history, position, turn, phase, pieces, in_hand, ending, winner, legal_moves]
      properties:
        rules: { $ref: "#/components/schemas/RuleSet" }
        lines: { $ref: "#/components/schemas/Lines" }
        start: { description: The first position, type: string }
        history: { $ref: "#/components/schemas/Moves" }
        position: { description: The position now, type: string }
        turn: { $ref: "#/components/schemas/Colour" }
        phase: { description: '`removing` if a removal is owed', enum: [placing, sliding, flying, removing] }
        may_move: { description: The mover may move a piece that is on the board, type: boolean }
        flies: { description: To any empty point, type: boolean }
        pieces: { description: By point, type: object, additionalProperties: { $ref: "#/components/schemas/Colour" } }
        in_hand: { $ref: "#/components/schemas/BothSides" }
        mills: { $ref: "#/components/schemas/Lines" }
        bans: { description: "The step that each side may not make next, like `d6-d7`", type: array, items: { type: string } }
        removals_owed: { description: 0 unless the phase is `removing`, type: integer }
        clock: { description: Plies since the last removal or placement, type: integer }
        limit: { description: The clock at which the game is drawn, type: [integer, "null"] }
        occurrences: { description: The plies after which this position has stood, type: array, items: { type: integer } }
        ending: { $ref: "#/components/schemas/Note", description: Why the game is over }
        winner: { $ref: "#/components/schemas/ColourOrNull" }
        legal_moves:
          type: array
          items:
            type: object
            required: [move, closes]
            properties:
              move: { type: string }
              closes: { $ref: "#/components/schemas/Lines" }
              other_orders:
                description: The same move with its removals in each other legal order. Absent if there is none.
                type: array
                items: { type: string }
        pgn: { description: Null while a removal is owed, type: [string, "null"] }

    RuleSet:
      type: object
      required: [preset, men, diagonals, flying, limit, full_board]
      properties:
        preset: { type: [string, "null"] }
        men: { description: In a game at odds the greater number, type: integer }
        men_of: { $ref: "#/components/schemas/BothSides" }
        diagonals: { type: boolean }
        place_or_move: { type: boolean }
        flying: { type: boolean }
        fly_at: { enum: ["3", "4"] }
        empty_hand_flying: { type: boolean }
        return_ban: { enum: [none, federation, sanmill] }
        multiple_removals: { type: boolean }
        unprotected_mills: { type: boolean }
        safe_mills: { type: boolean }
        blocked: { enum: [loss, draw] }
        limit: { type: [integer, "null"] }
        endgame_limit: { type: [integer, "null"] }
        full_board: { enum: [draw, loss] }
        parameters: { description: Those that select these rules, type: object, additionalProperties: { type: string } }
        solved: { description: Only in the catalogue, enum: [whole, part, none] }
    Catalogue:
      type: object
      required: [rule_sets, levels]
      properties:
        rule_sets:
          description: The request's rules first, then the server's, those with tables, and the presets
          type: array
          items: { $ref: "#/components/schemas/RuleSet" }
        levels: { description: The number of bot levels, type: integer }
        levels_without_tables: { description: The highest level that needs no tables, type: integer }
        themes: { description: Of puzzles, type: array, items: { type: string } }
        options:
          type: array
          items:
            type: object
            properties:
              name: { type: string }
              kind: { enum: [switch, choice, plies, men] }
              choices: { type: array, items: { type: string } }

    Room:
      type: object
      required: [room, version, you, is_full, game]
      properties:
        room: { description: Its name, type: string }
        version: { description: Grows with each change, type: integer }
        you: { $ref: "#/components/schemas/ColourOrNull" }
        token: { description: Only in the reply that gives the seat, type: string }
        invitation: { description: For the first player while the other seat is free, type: [string, "null"] }
        is_full: { type: boolean }
        friend_is_here:
          description: For a player's GET, whether the other player made one in the last 25 s
          type: boolean
        game: { $ref: "#/components/schemas/Game" }
        resigned: { $ref: "#/components/schemas/ColourOrNull" }
        rematch_asked_by: { $ref: "#/components/schemas/ColourOrNull" }
        previous: { $ref: "#/components/schemas/Moves", description: The game before the rematch }
        previous_resigned: { $ref: "#/components/schemas/ColourOrNull" }
        rematches: { description: How many have started, type: integer }
