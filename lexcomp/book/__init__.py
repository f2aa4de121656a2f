"""What the chapters call, and what turns them into a book."""

import time

STARTED = time.perf_counter()  # a chapter imports this first, so its clock starts here
