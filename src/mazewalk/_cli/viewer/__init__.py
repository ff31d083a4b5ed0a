"""The viewer: its saved page, and the server that answers its app."""
