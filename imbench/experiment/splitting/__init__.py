"""Which rows a fit learns from, and which it is tested on."""
