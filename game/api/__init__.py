"""What `fourfall` exports, and the result records that the commands print."""
