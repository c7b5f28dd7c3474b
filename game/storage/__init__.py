"""Everything that Fourfall keeps on disk."""
