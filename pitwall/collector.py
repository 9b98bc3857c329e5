import gc

ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


def collect_less_often() -> None:
    """At Python's default of 700, looking for cycles takes much of start-up and of migrating."""
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
