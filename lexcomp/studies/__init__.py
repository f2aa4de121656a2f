"""The experiments behind chapters 10 and 11, and their recorded results."""
