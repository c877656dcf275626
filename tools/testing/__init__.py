"""The runner behind `./dev test`."""
