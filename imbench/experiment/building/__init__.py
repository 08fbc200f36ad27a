"""A config to estimators."""
