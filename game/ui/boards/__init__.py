"""The boards as they are drawn and animated."""
