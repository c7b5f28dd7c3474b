"""Play on other devices: the server, and the page that it sends."""
