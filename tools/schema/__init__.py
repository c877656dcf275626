"""Derives code and documentation from src/stream/stream.schema."""
