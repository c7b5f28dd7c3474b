"""For students of game AI: the arena and the textbook tree."""
