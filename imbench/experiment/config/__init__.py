"""Text to a checked config."""

from imbench.experiment.config.reading import Config, Configs, ConfigSource, read_configs

__all__ = ["Config", "ConfigSource", "Configs", "read_configs"]
