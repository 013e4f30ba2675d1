"""The Evaluate page. The maths is in `core.evaluation`, its words in `explain.verdict`, its curves in `charts`."""
