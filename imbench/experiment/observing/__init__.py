"""What a user's code is seen to read."""
