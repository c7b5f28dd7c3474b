"""What `game` exports. Each function imports the engine on first use."""
