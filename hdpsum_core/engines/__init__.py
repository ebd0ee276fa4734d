"""The engines that execute a run: `local` for one machine, and `spark`. `base` is all that a run knows of them."""
