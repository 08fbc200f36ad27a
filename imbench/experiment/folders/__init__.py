"""A run's folder: whose it is, what it was made from, and what has changed since."""
