"""Worker processes, in which a crash, a hang or a user's import harms nothing else."""
