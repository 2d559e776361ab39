"""One guard a module. Each defines `refuses`: the prediction's positions that may not count."""
