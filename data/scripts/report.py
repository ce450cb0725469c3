"""Writes the tables and plots of docs/results.md from data/results."""

import csv
import re
from dataclasses import dataclass, replace

import catalogue
from catalogue import DATA, Game, Summary

DOCS = DATA.parent / "docs"
Row = dict[str, str]

# One point of each kind; the board's symmetries give the others the same value.
FIRST_MOVES = ["a7", "d7", "b6", "d6"]

COLOURS = {(9, True): "#0072b2", (9, False): "#56b4e9", (12, True): "#d55e00", (12, False): "#e69f00"}


@dataclass(frozen=True)
class RuleSet:
    """A standard game, whose every table is listed."""

    men: int
    flying: bool
    limit: int | None

    @property
    def game(self) -> Game:
        return catalogue.standard(self.men, self.flying, self.limit)


RULE_SETS = [
    RuleSet(men, flying, limit)
    for men in catalogue.MEN_IN_WORDS
    for flying in (True, False)
    for limit in catalogue.LIMITS
]


def tables(rules: RuleSet) -> list[Row]:
    with rules.game.tables.open() as file:
        return list(csv.DictReader(file))


def sliding(rules: RuleSet) -> list[Row]:
    return [row for row in tables(rules) if "+" not in row["name"]]


def total(rules: RuleSet, column: str) -> int:
    return sum(int(row[column]) for row in sliding(rules))


def pieces(row: Row) -> int:
    return sum(int(count) for count in row["name"].split("v"))


def longest_win(row: Row) -> int:
    return int(row["longest_win"] or 0)


def board(rules: RuleSet) -> str:
    return f"{rules.men} men, {'flying' if rules.flying else 'no flying'}"


def label(rules: RuleSet) -> str:
    limit = f"limit {rules.limit}" if rules.limit else "no limit"
    return f"{board(rules)}, {limit}"


def table(header: list[str], rows: list[list[str]]) -> str:
    if not rows:
        return "The script has not been run for these games."
    return "\n".join("| " + " | ".join(row) + " |" for row in [header, ["---"] * len(header), *rows])


OUTCOME_COLUMNS = ["Start", *(f"`{move}`" for move in FIRST_MOVES), "Positions verified"]


def outcome(summary: Summary) -> list[str]:
    millions = f"{summary['verified_positions'] / 1e6:.0f} million"
    verified = "**all**" if summary.get("verified_in_full") else millions
    return [f"**{summary['start']}**", *(summary["first_moves"][move] for move in FIRST_MOVES), verified]


def who_wins() -> str:
    rows = []
    for rules in RULE_SETS:
        if summary := rules.game.summary():
            rows.append([label(rules), *outcome(summary)])
    return table(["Rules", *OUTCOME_COLUMNS], rows)


def lasker() -> str:
    rows = []
    for limit in catalogue.LASKER_LIMITS:
        if summary := catalogue.lasker(limit).summary():
            win = summary["longest_win"]
            longest = f"{win['dtz']}, in {win['table']}: `{win['position']}`"
            rows.append([str(limit or "none"), *outcome(summary), longest])
    return table(["Limit", *OUTCOME_COLUMNS, "Longest win (DTZ)"], rows)


def house_rules() -> str:
    rows = []
    for men in catalogue.MEN_IN_WORDS:
        usual_wins = total(RuleSet(men, flying=True, limit=50), "wins")
        for rule in catalogue.HOUSE_RULES:
            if summary := catalogue.with_house_rule(men, rule).summary():
                wins = difference(summary["sliding"]["wins"], usual_wins)
                rows.append([f"{men} men, `{rule}`", *outcome(summary), wins])
    return table(["Rules", *OUTCOME_COLUMNS, "Wins, against the usual game"], rows)


def removal_rules() -> str:
    rows = []
    for men in catalogue.MEN_IN_WORDS:
        usual = RuleSet(men, flying=True, limit=50)
        usual_wins = {"sliding": total(usual, "wins")}
        usual_wins["placing"] = sum(int(row["wins"]) for row in tables(usual)) - usual_wins["sliding"]
        for rule in catalogue.REMOVAL_RULES:
            if summary := catalogue.with_house_rule(men, rule).summary():
                wins = [difference(summary[phase]["wins"], others) for phase, others in usual_wins.items()]
                rows.append([f"{men} men, `{rule}`", *outcome(summary), *wins])
    return table(["Rules", *OUTCOME_COLUMNS, "Wins while sliding", "Wins while placing"], rows)


def morabaraba() -> str:
    rows = []
    for reading in catalogue.READINGS:
        for limit in catalogue.ENDGAME_LIMITS:
            if summary := catalogue.morabaraba(reading, limit).summary():
                unlimited_wins = total(RuleSet(12, flying=True, limit=None), "wins")
                wins = difference(summary["sliding"]["wins"], unlimited_wins)
                longest = str(summary["longest_win"]["dtz"])
                rows.append([f"`{reading}`", f"{limit} plies", *outcome(summary), longest, wins])
    header = ["Ban", "Ten moves are", *OUTCOME_COLUMNS, "Longest DTZ", "Wins, against neither rule"]
    return table(header, rows)


def odds() -> str:
    def winner(white: int, black: int) -> str:
        summary = catalogue.at_odds(white, black).summary()
        return {"win": "**White**", "draw": "draw", "loss": "**Black**"}[summary["start"]] if summary else ""

    men = catalogue.MEN_AT_ODDS
    rows = [[str(white), *(winner(white, black) for black in men)] for white in men]
    header = ["White's men", *(f"Black has {black}" if black == men[0] else str(black) for black in men)]
    return table(header, [row for row in rows if any(row[1:])])


def longest_wins() -> str:
    rows = []
    for rules in (rules for rules in RULE_SETS if rules.limit is None):
        row = max(sliding(rules), key=longest_win)
        rows.append([board(rules), row["longest_win"], row["name"], f"`{row['longest_win_position']}`"])
    return table(["Game, with no limit", "DTZ", "Table", "Position"], rows)


def difference(wins: int, others: int) -> str:
    return f"{wins - others:+,} ({100 * (wins - others) / others:+.3f}%)"


def change(rules: RuleSet, other: RuleSet) -> str:
    return "" if rules == other else difference(total(rules, "wins"), total(other, "wins"))


def wins_taken() -> str:
    rows = []
    for rules in RULE_SETS:
        against = [replace(rules, limit=None), replace(rules, flying=False)]
        rows.append([label(rules), f"{total(rules, 'wins'):,}", *(change(rules, other) for other in against)])
    return table(["Rules", "Wins", "Against no limit", "Against no flying"], rows)


def plot(title: str, unit: str, lines: dict[RuleSet, dict[int, float]], step: int) -> str:
    """A line for each game, over the number of pieces on the board."""
    top = step * (int(max(max(line.values()) for line in lines.values()) // step) + 1)

    def x(count: int) -> float:
        return 60 + (count - 6) * 480 / 18

    def y(value: float) -> float:
        return 290 - value * 240 / top

    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 340"',
        'font-family="sans-serif" font-size="13">',
        f'<title>{title}</title><rect width="720" height="340" fill="#fff"/>',
        f'<text x="60" y="28" font-size="15" font-weight="bold">{title}</text>',
        '<text x="300" y="330" text-anchor="middle">pieces on the board</text>',
    ]
    for value in range(0, top + 1, step):
        parts.append(f'<path d="M60 {y(value):.0f}H540" stroke="#ddd"/>')
        parts.append(f'<text x="52" y="{y(value) + 4:.0f}" text-anchor="end">{value}{unit}</text>')
    parts += [
        f'<text x="{x(count):.0f}" y="308" text-anchor="middle">{count}</text>' for count in range(6, 25, 2)
    ]
    for index, (rules, line) in enumerate(lines.items()):
        dashes = "" if rules.flying else ' stroke-dasharray="6 4"'
        style = f'fill="none" stroke="{COLOURS[rules.men, rules.flying]}" stroke-width="2.5"{dashes}'
        points = " ".join(f"{x(count):.0f},{y(value):.1f}" for count, value in sorted(line.items()))
        parts.append(f'<polyline points="{points}" {style}/><path d="M556 {70 + 24 * index}h28" {style}/>')
        parts.append(f'<text x="592" y="{74 + 24 * index}">{board(rules)}</text>')
    return "\n".join([*parts, "</svg>\n"])


def by_pieces(rules: RuleSet) -> dict[int, list[Row]]:
    rows = sliding(rules)
    return {count: [row for row in rows if pieces(row) == count] for count in range(6, 2 * rules.men + 1)}


def share_taken(rules: RuleSet) -> dict[int, float]:
    """Of the wins with no limit, the percentage by which those under a limit of 50 fall short."""
    limited = by_pieces(replace(rules, limit=50))
    shares = {}
    for count, rows in by_pieces(rules).items():
        wins = sum(int(row["wins"]) for row in rows)
        left = sum(int(row["wins"]) for row in limited[count])
        shares[count] = 100 * (wins - left) / wins if wins else 0.0
    return shares


def write() -> None:
    unlimited = [rules for rules in RULE_SETS if rules.limit is None]
    longest = {
        rules: {count: float(max(map(longest_win, rows))) for count, rows in by_pieces(rules).items()}
        for rules in unlimited
    }
    taken = {rules: share_taken(rules) for rules in unlimited}
    (DOCS / "images" / "longest-wins.svg").write_text(
        plot("The longest win with no limit (DTZ)", "", longest, 50)
    )
    (DOCS / "images" / "limit.svg").write_text(
        plot("Wins that a limit of 50 plies takes away", "%", taken, 2)
    )
    page = DOCS / "results.md"
    text = page.read_text()
    for section in (who_wins, longest_wins, wins_taken, morabaraba, lasker, house_rules, removal_rules, odds):
        marks = f"<!-- {section.__name__} -->\n", "\n<!-- end -->"
        text = re.sub(".*?".join(marks), section().join(marks), text, count=1, flags=re.DOTALL)
    page.write_text(text)


if __name__ == "__main__":
    write()
