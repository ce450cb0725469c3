// Counts the wins among all positions of three against three, on threads that share one tablebase.
// Usage: count_wins TABLES
#include <cstdint>
#include <functional>
#include <future>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <vector>

#include "trilha.h"

namespace {

class Tablebase {
  public:
    Tablebase(const char *directory, const char *rules) {
        TrilhaTablebase *opened;
        TrilhaError error;
        if (trilha_open(directory, rules, &opened, &error) != TRILHA_OK) throw std::runtime_error(error.message);
        tables.reset(opened);
    }

    TrilhaValue value(const TrilhaPosition &position) const {
        TrilhaValue value;
        TrilhaError error;
        if (trilha_value(tables.get(), &position, &value, &error) != TRILHA_OK) {
            throw std::runtime_error(error.message);
        }
        return value;
    }

  private:
    std::unique_ptr<TrilhaTablebase, decltype(&trilha_close)> tables{nullptr, trilha_close};
};

std::vector<std::uint32_t> masks_of_three() {
    std::vector<std::uint32_t> masks;
    for (int a = 0; a < 24; a++)
        for (int b = 0; b < a; b++)
            for (int c = 0; c < b; c++) masks.push_back(1u << a | 1u << b | 1u << c);
    return masks;
}

constexpr std::size_t THREADS = 4;

long wins_in_share(const Tablebase &tables, std::size_t thread) {
    const auto masks = masks_of_three();
    long wins = 0;
    for (std::size_t i = thread; i < masks.size(); i += THREADS) {
        for (const auto black : masks) {
            if (masks[i] & black) continue;
            wins += tables.value({masks[i], black, 0, 0, TRILHA_WHITE, 0}) == TRILHA_WIN;
        }
    }
    return wins;
}

}  // namespace

int main(int argc, char **argv) try {
    const Tablebase tables(argc > 1 ? argv[1] : ".", "trilha");
    std::vector<std::future<long>> shares;
    for (std::size_t thread = 0; thread < THREADS; thread++) {
        shares.push_back(std::async(std::launch::async, wins_in_share, std::cref(tables), thread));
    }
    long wins = 0;
    for (auto &share : shares) wins += share.get();
    std::cout << wins << " wins\n";
} catch (const std::exception &failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
