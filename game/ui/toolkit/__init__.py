"""What screens are made of: the canvas, widgets, layout and the theme."""
