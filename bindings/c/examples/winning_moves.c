// Prints the value of a position and counts its winning moves. Usage: winning_moves TABLES
#include <stdio.h>

#include "trilha.h"

int main(int argc, char **argv) {
    // White has a4, d2 and d1, and Black c5, f4 and d3.
    TrilhaPosition position = {
        .white = 1 << 9 | 1 << 19 | 1 << 22,
        .black = 1 << 6 | 1 << 13 | 1 << 16,
        .turn = TRILHA_WHITE,
    };
    TrilhaTablebase *tables;
    TrilhaVerdict verdict;
    TrilhaMove moves[TRILHA_MAX_MOVES];
    size_t count;
    TrilhaError error;

    if (trilha_open(argc > 1 ? argv[1] : ".", "trilha", &tables, &error) != TRILHA_OK ||
        trilha_probe(tables, &position, &verdict, &error) != TRILHA_OK ||
        trilha_move_values(tables, &position, moves, TRILHA_MAX_MOVES, &count, &error) != TRILHA_OK) {
        fprintf(stderr, "%s\n", error.message);
        trilha_close(tables);
        return 1;
    }
    printf("value %d in %d plies\n", verdict.value, verdict.dtz);
    size_t wins = 0;
    for (size_t i = 0; i < count; i++) wins += moves[i].value == TRILHA_WIN;
    printf("%zu of %zu moves win\n", wins, count);
    trilha_close(tables);
    return 0;
}
