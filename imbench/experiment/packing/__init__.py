"""A run as one zip, from which somebody else can run it again."""
