"""What the text formats share, and the steps of the two longest readers."""
