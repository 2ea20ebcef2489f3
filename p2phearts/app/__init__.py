"""What drives the core: a live table and the ways to one, `verify`, `referee` and `--autoplay`."""
