"""What the chapters call, and what turns them into a book."""
