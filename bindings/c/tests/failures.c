// Each kind of failure has its own status, and none passes for an answer.
// Usage: failures TABLES DAMAGED_TABLES, both with three against three of the default game.
#undef NDEBUG
#include <assert.h>
#include <string.h>

#include "trilha.h"

static const TrilhaPosition WIN_IN_THREE = {
    .white = 1 << 9 | 1 << 19 | 1 << 22,
    .black = 1 << 6 | 1 << 13 | 1 << 16,
};

static void refuses_to_open(const char *directory, const char *rules, TrilhaStatus status, const char *reason) {
    TrilhaError error;
    TrilhaTablebase *tables = (TrilhaTablebase *)&error;
    assert(trilha_open(directory, rules, &tables, &error) == status);
    assert(tables == NULL && strstr(error.message, reason));
}

static void refuses(const TrilhaTablebase *tables, TrilhaPosition position, TrilhaStatus status,
                    const char *reason) {
    TrilhaError error;
    TrilhaValue value = TRILHA_WIN;
    TrilhaVerdict verdict;
    TrilhaMove moves[TRILHA_MAX_MOVES];
    size_t count = 1;
    assert(trilha_value(tables, &position, &value, &error) == status);
    assert(value == TRILHA_WIN && strstr(error.message, reason));
    assert(trilha_probe(tables, &position, &verdict, NULL) == status);
    assert(trilha_move_values(tables, &position, moves, TRILHA_MAX_MOVES, &count, NULL) == status);
    assert(count == 0);
}

static void check_opening(const char *solved, const char *damaged) {
    refuses_to_open(NULL, NULL, TRILHA_INVALID_ARGUMENT, "directory is NULL");
    refuses_to_open(solved, "chess", TRILHA_INVALID_RULES, "chess");
    refuses_to_open(solved, "trilha men=13", TRILHA_INVALID_RULES, "3 to 12");
    refuses_to_open(solved, "trilha \xff", TRILHA_INVALID_RULES, "no rule option");
    refuses_to_open(solved, "trilha diagonals", TRILHA_MISSING_TABLE, "trilha solve");
    refuses_to_open(damaged, NULL, TRILHA_DAMAGED_TABLE, "3v3");
    assert(trilha_open(solved, NULL, NULL, NULL) == TRILHA_INVALID_ARGUMENT);

    char long_name[3000] = {0};
    TrilhaTablebase *tables;
    TrilhaError error;
    memset(long_name, 'x', sizeof long_name - 1);
    assert(trilha_open(solved, long_name, &tables, &error) == TRILHA_INVALID_RULES);
    assert(strlen(error.message) < sizeof error.message);
}

static void check_codes(const TrilhaTablebase *tables) {
    TrilhaError error;
    TrilhaValue value;
    trilha_value(tables, &(TrilhaPosition){.white_in_hand = 9, .black_in_hand = 9}, &value, &error);
    assert(strcmp(error.code, "missing-table") == 0);
    trilha_value(tables, &(TrilhaPosition){.white = 7, .black = 7}, &value, &error);
    assert(strcmp(error.code, "bad-masks") == 0);
    trilha_value(tables, NULL, &value, &error);
    assert(strcmp(error.code, "null-argument") == 0);
}

static void check_positions(const TrilhaTablebase *tables) {
    refuses(NULL, WIN_IN_THREE, TRILHA_INVALID_ARGUMENT, "tablebase is NULL");
    refuses(tables, (TrilhaPosition){.white = 7, .black = 7}, TRILHA_INVALID_POSITION, "in common");
    refuses(tables, (TrilhaPosition){.white = 7u << 29, .black = 7}, TRILHA_INVALID_POSITION, "24th");
    refuses(tables, (TrilhaPosition){.white = 7, .black = 56, .turn = 2}, TRILHA_INVALID_POSITION, "turn");
    refuses(tables, (TrilhaPosition){.white = 7, .white_in_hand = 255}, TRILHA_INVALID_POSITION, "pieces");
    refuses(tables, (TrilhaPosition){.white_in_hand = 9, .black_in_hand = 9}, TRILHA_MISSING_TABLE, "solve");
    assert(trilha_value(tables, NULL, NULL, NULL) == TRILHA_INVALID_ARGUMENT);
    assert(trilha_value(tables, &WIN_IN_THREE, NULL, NULL) == TRILHA_INVALID_ARGUMENT);
}

static void check_room_for_moves(const TrilhaTablebase *tables) {
    TrilhaMove moves[54];
    size_t count;
    moves[53].to = 99;
    assert(trilha_move_values(tables, &WIN_IN_THREE, moves, 53, &count, NULL) == TRILHA_TOO_MANY_MOVES);
    assert(count == 54 && moves[53].to == 99);
    assert(trilha_move_values(tables, &WIN_IN_THREE, NULL, 54, &count, NULL) == TRILHA_TOO_MANY_MOVES);
    assert(trilha_move_values(tables, &WIN_IN_THREE, moves, 54, &count, NULL) == TRILHA_OK && count == 54);
}

static void check_moves_that_win_at_once(const TrilhaTablebase *tables) {
    // White has a7, d7 and g1, so only g1-g7 closes a mill.
    const TrilhaPosition position = {.white = 1 << 0 | 1 << 1 | 1 << 23, .black = 1 << 9 | 1 << 10 | 1 << 20};
    TrilhaMove moves[TRILHA_MAX_MOVES];
    size_t count;
    uint32_t removed = 0;
    assert(trilha_move_values(tables, &position, moves, TRILHA_MAX_MOVES, &count, NULL) == TRILHA_OK);
    for (size_t i = 0; i < count; i++) {
        if (moves[i].removes == TRILHA_NONE) continue;
        assert(moves[i].from == 23 && moves[i].to == 2 && moves[i].value == TRILHA_WIN);
        removed |= 1u << moves[i].removes;
    }
    assert(removed == position.black);
}

static void check_clock_and_turn(const TrilhaTablebase *tables) {
    TrilhaPosition position = {.white = WIN_IN_THREE.black, .black = WIN_IN_THREE.white, .turn = TRILHA_BLACK};
    TrilhaVerdict verdict;
    position.clock = 47;
    assert(trilha_probe(tables, &position, &verdict, NULL) == TRILHA_OK);
    assert(verdict.value == TRILHA_WIN && verdict.dtz == 3 && verdict.dtm == TRILHA_NONE);
    position.clock = 48;
    assert(trilha_probe(tables, &position, &verdict, NULL) == TRILHA_OK);
    assert(verdict.value == TRILHA_DRAW && verdict.dtz == TRILHA_NONE);
}

int main(int argc, char **argv) {
    assert(argc == 3 && strchr(trilha_version(), '.'));
    check_opening(argv[1], argv[2]);
    const char *same_tables[] = {NULL, "classic limit=50", "men=9,9 place-or-move=false"};
    for (size_t i = 0; i < sizeof same_tables / sizeof *same_tables; i++) {
        TrilhaTablebase *tables;
        assert(trilha_open(argv[1], same_tables[i], &tables, NULL) == TRILHA_OK);
        check_positions(tables);
        check_codes(tables);
        check_room_for_moves(tables);
        check_moves_that_win_at_once(tables);
        check_clock_and_turn(tables);
        trilha_close(tables);
    }
    trilha_close(NULL);
    return 0;
}
