"""Reference decks, records and deal results."""

import csv
from pathlib import Path


def rows(name):
    with (Path(__file__).parent / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


RECORDS = {case: record for case, _, record in rows("records")}
