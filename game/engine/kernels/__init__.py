"""The compiled inner loops. Importing one of these modules compiles it or loads it from cache."""
