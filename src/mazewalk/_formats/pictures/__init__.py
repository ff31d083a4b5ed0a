"""What needs Pillow. Nothing here is imported until a picture is read or written."""
