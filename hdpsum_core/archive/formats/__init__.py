"""One module for each file format, and `detect`, which chooses among them."""
