"""What makes a sentence unfit for a summary, or weak in one."""
