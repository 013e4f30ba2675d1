"""Each chart as a function from a Scene to a description of what to plot."""
