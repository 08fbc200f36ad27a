"""A run's scores beside those that flawed protocols would give. No other part of imbench may import this."""
