"""What all the text formats share."""
