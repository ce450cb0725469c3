// Looks up positions of Nine Men's Morris and its variants in the tables that `trilha solve` makes.
//
// Every value is for the player to move. There is no global state, and any number of threads may use
// one tablebase at once. A function that fails returns the kind of failure, writes the reason to
// `error` unless that is NULL, and gives no answer.

#ifndef TRILHA_H
#define TRILHA_H

// Generated from bindings/c/src by cbindgen. Do not edit.

#include <stddef.h>
#include <stdint.h>

// White is to move.
#define TRILHA_WHITE 0

// Black is to move.
#define TRILHA_BLACK 1

// In place of a point or a distance that there is not.
#define TRILHA_NONE -1

// No position has more moves than this, unless the rules have multiple-removals.
#define TRILHA_MAX_MOVES 512

// How a call went.
typedef enum TrilhaStatus {
  // The answer has been written.
  TRILHA_OK = 0,
  // A pointer that is needed is NULL, or a setting such as TRILHA_KERNEL makes no sense.
  TRILHA_INVALID_ARGUMENT = 1,
  // There is no such preset, option or value of an option, or the function cannot express the rules.
  TRILHA_INVALID_RULES = 2,
  // The masks, the counts, the turn, the clock or the bans do not fit the rules.
  TRILHA_INVALID_POSITION = 3,
  // A table has not been solved. The message gives the command that makes it.
  TRILHA_MISSING_TABLE = 4,
  // A table's file is damaged, belongs to other rules or has a newer format.
  TRILHA_DAMAGED_TABLE = 5,
  // The system refused to read a file.
  TRILHA_IO_ERROR = 6,
  // The array has no room for all the moves.
  TRILHA_TOO_MANY_MOVES = 7,
  // A bug in the library.
  TRILHA_INTERNAL_ERROR = 8,
} TrilhaStatus;

// The result under best play, for the player to move.
typedef enum TrilhaValue {
  TRILHA_LOSS = -1,
  TRILHA_DRAW = 0,
  TRILHA_WIN = 1,
} TrilhaValue;

// The tables of one set of rules.
typedef struct TrilhaTablebase TrilhaTablebase;

// Why a call failed.
typedef struct TrilhaError {
  // English in UTF-8, cut to fit, and ending in a zero byte.
  char message[976];
  // The failure's name, such as "missing-table", as Rust, Python and the HTTP API give it.
  char code[48];
} TrilhaError;

// A position at the start of a turn. Bit `i` of a mask is point `i`, in reading order:
//
// ```text
//  0-----------1-----------2     a7 d7 g7
//  |   3-------4-------5   |     b6 d6 f6
//  |   |   6---7---8   |   |     c5 d5 e5
//  9--10--11      12--13--14     a4 b4 c4 e4 f4 g4
//  |   |  15--16--17   |   |     c3 d3 e3
//  |  18------19------20   |     b2 d2 f2
// 21----------22----------23     a1 d1 g1
// ```
typedef struct TrilhaPosition {
  // White's points.
  uint32_t white;
  // Black's points.
  uint32_t black;
  // The pieces that White has yet to place.
  uint8_t white_in_hand;
  // The pieces that Black has yet to place.
  uint8_t black_in_hand;
  // TRILHA_WHITE or TRILHA_BLACK.
  uint8_t turn;
  // The plies since the last removal or placement.
  uint16_t clock;
} TrilhaPosition;

// A slide or a flight, by its two points. It is none at all if they are equal, as when both are 0.
typedef struct TrilhaStep {
  int8_t from;
  int8_t to;
} TrilhaStep;

// What a return ban adds to a position. If a side's last move was a slide or a flight that removed a
// piece, its ban is the step back. One that forbids nothing under the rules is ignored.
typedef struct TrilhaBans {
  struct TrilhaStep white;
  struct TrilhaStep black;
} TrilhaBans;

// A value with its distances, in plies, with the winner hurrying and the loser stalling.
typedef struct TrilhaVerdict {
  enum TrilhaValue value;
  // Plies up to and including the next removal, placement or the end. TRILHA_NONE for a draw, while
  // a side has to place, and when the tables hold values alone.
  int32_t dtz;
  // Plies to the end of the game. TRILHA_NONE for a draw, and without DTM tables.
  int32_t dtm;
  // Always 0. Where values alone cannot judge a running clock, the status is TRILHA_MISSING_TABLE.
  uint8_t clock_ignored;
} TrilhaVerdict;

// A whole turn, with its value for the player who makes it.
typedef struct TrilhaMove {
  // The point that the piece leaves, or TRILHA_NONE for a placement.
  int8_t from;
  // The point that the piece reaches.
  int8_t to;
  // The opponent's piece that a mill removes, or TRILHA_NONE.
  int8_t removes;
  enum TrilhaValue value;
} TrilhaMove;

// As TrilhaMove, with room for a removal for each mill.
typedef struct TrilhaTurn {
  // The point that the piece leaves, or TRILHA_NONE for a placement.
  int8_t from;
  // The point that the piece reaches.
  int8_t to;
  // The opponent's pieces that it removes, in an order that is legal, and then TRILHA_NONE.
  int8_t removes[3];
  enum TrilhaValue value;
} TrilhaTurn;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "1.0.0".
const char *trilha_version(void);

// Opens the tables under a directory. `*tablebase` is NULL after a failure.
//
// `rules` is a preset, options, or a preset and then options, between spaces and named as the flags
// are: "classic", or "twelve limit=100 flying=false". NULL is the default game. It is
// TRILHA_MISSING_TABLE if nothing is solved there for these rules.
//
// # Safety
//
// `directory` and `rules` must each be NULL or a string that ends in a zero byte.
enum TrilhaStatus trilha_open(const char *directory,
                              const char *rules,
                              struct TrilhaTablebase **tablebase,
                              struct TrilhaError *error);

// Closes a tablebase, which no thread may use any longer. NULL is allowed.
void trilha_close(struct TrilhaTablebase *tablebase);

// The value of a position: the fastest look-up. It refuses rules with a return ban.
enum TrilhaStatus trilha_value(const struct TrilhaTablebase *tablebase,
                               const struct TrilhaPosition *position,
                               enum TrilhaValue *value,
                               struct TrilhaError *error);

// As trilha_value, under any rules. `bans` may be NULL if they have no return ban.
enum TrilhaStatus trilha_value_with_bans(const struct TrilhaTablebase *tablebase,
                                         const struct TrilhaPosition *position,
                                         const struct TrilhaBans *bans,
                                         enum TrilhaValue *value,
                                         struct TrilhaError *error);

// The value of a position, with its distances. It refuses rules with a return ban.
enum TrilhaStatus trilha_probe(const struct TrilhaTablebase *tablebase,
                               const struct TrilhaPosition *position,
                               struct TrilhaVerdict *verdict,
                               struct TrilhaError *error);

// As trilha_probe, under any rules. `bans` may be NULL if they have no return ban.
enum TrilhaStatus trilha_probe_with_bans(const struct TrilhaTablebase *tablebase,
                                         const struct TrilhaPosition *position,
                                         const struct TrilhaBans *bans,
                                         struct TrilhaVerdict *verdict,
                                         struct TrilhaError *error);

// Writes every legal move to `moves`, in no stated order, and their number to `*count`. A finished
// game has none. It refuses rules with a return ban or multiple-removals.
//
// A `capacity` of TRILHA_MAX_MOVES is always enough. After TRILHA_TOO_MANY_MOVES, `*count` is the
// capacity that is needed, and after any other failure 0.
//
// # Safety
//
// `moves` must be NULL, or have room for `capacity` moves.
enum TrilhaStatus trilha_move_values(const struct TrilhaTablebase *tablebase,
                                     const struct TrilhaPosition *position,
                                     struct TrilhaMove *moves,
                                     size_t capacity,
                                     size_t *count,
                                     struct TrilhaError *error);

// As trilha_move_values, under any rules. `bans` may be NULL if they have no return ban. With
// multiple-removals there may be more turns than TRILHA_MAX_MOVES.
//
// # Safety
//
// `turns` must be NULL, or have room for `capacity` turns.
enum TrilhaStatus trilha_turn_values(const struct TrilhaTablebase *tablebase,
                                     const struct TrilhaPosition *position,
                                     const struct TrilhaBans *bans,
                                     struct TrilhaTurn *turns,
                                     size_t capacity,
                                     size_t *count,
                                     struct TrilhaError *error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TRILHA_H */
