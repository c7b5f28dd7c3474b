"""The launcher, the commands, and what they share."""
