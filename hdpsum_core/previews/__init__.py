"""What a query would find, worked out without building or writing anything."""
