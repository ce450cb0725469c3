// Under a return ban and multiple removals, a function gives the whole answer or none.
// Usage: house_rules TABLES, with 5v4 of the rules in main.
#undef NDEBUG
#include <assert.h>
#include <string.h>

#include "trilha.h"

enum { A7, D7, G7, B6, D6, F6, A4 = 9, D3 = 16, E3, B2, A1 = 21, G1 = 23 };

#define BLACK (1 << D3 | 1 << E3 | 1 << B2 | 1 << G1)

static const TrilhaPosition SHUTTLE = {.white = 1 << A7 | 1 << G7 | 1 << B6 | 1 << D6 | 1 << F6, .black = BLACK};
static const TrilhaPosition TWO_MILLS = {.white = 1 << D7 | 1 << G7 | 1 << A4 | 1 << A1 | 1 << B6, .black = BLACK};
static const TrilhaBans NO_BANS;

// Counts the turns that begin with a step and remove so many pieces.
static int turns_with(const TrilhaTablebase *tables, TrilhaPosition position, TrilhaBans bans, TrilhaStep step,
                      int removals) {
    TrilhaTurn turns[TRILHA_MAX_MOVES];
    size_t count;
    int found = 0;
    assert(trilha_turn_values(tables, &position, &bans, turns, TRILHA_MAX_MOVES, &count, NULL) == TRILHA_OK);
    for (size_t i = 0; i < count; i++) {
        int made = 0;
        for (int place = 0; place < 3; place++) made += turns[i].removes[place] != TRILHA_NONE;
        found += turns[i].from == step.from && turns[i].to == step.to && made == removals;
    }
    return found;
}

static void check_refusals(const TrilhaTablebase *tables) {
    TrilhaError error;
    TrilhaValue value;
    TrilhaVerdict verdict;
    size_t count;
    assert(trilha_value(tables, &SHUTTLE, &value, &error) == TRILHA_INVALID_RULES);
    assert(strcmp(error.code, "bans-needed") == 0);
    assert(trilha_probe(tables, &SHUTTLE, &verdict, NULL) == TRILHA_INVALID_RULES);
    assert(trilha_move_values(tables, &TWO_MILLS, NULL, 0, &count, &error) == TRILHA_INVALID_RULES);
    assert(strcmp(error.code, "turns-needed") == 0);
    const TrilhaBans bad[] = {{.white = {D6, 24}}, {.white = {TRILHA_NONE, D7}}, {.black = {D6, D7}}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert(trilha_value_with_bans(tables, &SHUTTLE, &bad[i], &value, &error) == TRILHA_INVALID_POSITION);
        assert(strcmp(error.code, "bad-ban") == 0);
    }
}

static void check_bans(const TrilhaTablebase *tables) {
    const TrilhaStep back = {D6, D7};
    const TrilhaBans banned = {.white = back};
    const TrilhaBans forbidding_nothing = {.white = {A7, D7}};
    assert(turns_with(tables, SHUTTLE, NO_BANS, back, 1) == 4);
    assert(turns_with(tables, SHUTTLE, banned, back, 1) == 0);
    assert(turns_with(tables, SHUTTLE, forbidding_nothing, forbidding_nothing.white, 0) == 1);

    TrilhaVerdict verdict;
    assert(trilha_probe_with_bans(tables, &SHUTTLE, &NO_BANS, &verdict, NULL) == TRILHA_OK && verdict.dtz == 1);
    assert(trilha_probe_with_bans(tables, &SHUTTLE, &banned, &verdict, NULL) == TRILHA_OK && verdict.dtz != 1);
}

int main(int argc, char **argv) {
    TrilhaTablebase *tables;
    assert(argc == 2);
    // Safe mills clash with the ban, but only the rules that result have to be sound.
    const char *rules = "twelve safe-mills return-ban=federation safe-mills=false multiple-removals flying=false";
    assert(trilha_open(argv[1], rules, &tables, NULL) == TRILHA_OK);
    check_refusals(tables);
    check_bans(tables);
    assert(turns_with(tables, TWO_MILLS, NO_BANS, (TrilhaStep){B6, A7}, 2) == 6);
    trilha_close(tables);
    return 0;
}
