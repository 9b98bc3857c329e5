"""Repeat meetings over a season, drawn for the fewest and at random: python -m benchmarks.draw"""

from statistics import mean

from rules import draw

DRIVERS, TABLES, ROUNDS = range(24), 4, 4
SEASONS = 30


def repeats_in_season(season: int) -> tuple[int, int]:
    fewest: draw.Tables = []
    random: draw.Tables = []
    for round in range(ROUNDS):
        seed = f"season {season}, round {round}"
        fewest += draw.with_fewest_repeats(DRIVERS, TABLES, seed, earlier=fewest)
        random += draw.at_random(DRIVERS, TABLES, seed)
    return draw.repeat_meetings(fewest), draw.repeat_meetings(random)


def main() -> None:
    fewest, random = zip(*map(repeats_in_season, range(SEASONS)), strict=True)
    print(f"{len(DRIVERS)} drivers, {TABLES} tables, {ROUNDS} rounds, {SEASONS} seasons")
    for name, repeats in [("Fewest repeats", fewest), ("Random", random)]:
        print(f"{name}: {mean(repeats):.1f} repeat meetings ({min(repeats)} to {max(repeats)})")
    print(f"{1 - mean(fewest) / mean(random):.0%} fewer")


if __name__ == "__main__":
    main()
