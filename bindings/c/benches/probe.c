// The time of a probe from bit masks in C. `probe.rs` does the same in Rust, and `run` compares them.
// Usage: probe TABLES < POSITIONS, with a board of a sliding position at the start of each line.
#define _POSIX_C_SOURCE 199309L
#include <stdio.h>
#include <time.h>

#include "trilha.h"

enum { ROUNDS = 10, MOST_POSITIONS = 1 << 20 };

static TrilhaPosition positions[MOST_POSITIONS];

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + 1e-9 * now.tv_nsec;
}

static uint32_t mask_of(const char *line, char piece) {
    uint32_t mask = 0;
    for (int point = 0; point < 24; point++) mask |= (uint32_t)(line[point] == piece) << point;
    return mask;
}

static int fail(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    return 1;
}

int main(int argc, char **argv) {
    TrilhaTablebase *tables;
    TrilhaError error;
    if (argc != 2) return fail("usage: probe TABLES < POSITIONS");
    if (trilha_open(argv[1], "trilha", &tables, &error) != TRILHA_OK) return fail(error.message);
    size_t count = 0;
    for (char line[200]; count < MOST_POSITIONS && fgets(line, sizeof line, stdin); count++) {
        positions[count] = (TrilhaPosition){.white = mask_of(line, 'W'), .black = mask_of(line, 'B')};
    }

    double best = 1e9;
    size_t wins = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const double started = seconds();
        for (size_t i = 0; i < count; i++) {
            TrilhaValue value;
            if (trilha_value(tables, &positions[i], &value, &error) != TRILHA_OK) return fail(error.message);
            wins += value == TRILHA_WIN;
        }
        const double taken = seconds() - started;
        if (taken < best) best = taken;
    }
    printf("%.1f ns a probe, %zu wins\n", 1e9 * best / count, wins / ROUNDS);
    trilha_close(tables);
    return 0;
}
