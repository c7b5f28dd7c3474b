"""For students of game AI: the arena, grading and the textbook tree."""
