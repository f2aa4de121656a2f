"""The methods, one to a file. Each sees arrays and knows no corpus."""
