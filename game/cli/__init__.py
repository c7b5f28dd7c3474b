"""The command line. Each command's module has `add_arguments(parser)` and `run(arguments)`."""
