"""A table without a header that lacks the identifier is not one that lacks the label."""

import numpy as np
import pytest

from adaviz.files.tables import ReadOptions, TableError, read_matching, read_table

RANDOM = np.random.default_rng(0)
FEATURES = RANDOM.integers(1, 11, (60, 3))
IDS = 1_000_000 + RANDOM.permutation(60) * 137


def text(*columns):
    return "".join(",".join(map(str, row)) + "\n" for row in np.column_stack(columns).tolist())


@pytest.mark.parametrize(
    "labels", [np.where(FEATURES[:, 0] > 5, 4, 2), 900 + FEATURES[:, 0] * 31.5 + np.arange(60) / 8]
)
def test_the_cells_show_which_column_is_missing(labels):
    schema = read_table(text(IDS, FEATURES, labels), ReadOptions(label="5")).schema
    for columns in ((IDS, FEATURES), (FEATURES, labels)):
        assert (read_matching(text(*columns), schema, need_labels=False).points == FEATURES).all()


def test_where_they_do_not_the_table_is_refused():
    labels = RANDOM.uniform(1, 10, 60)
    schema = read_table(text(IDS, FEATURES, labels), ReadOptions(label="5")).schema
    with pytest.raises(TableError, match="which are missing"):
        read_matching(text(FEATURES, labels), schema, need_labels=False)
