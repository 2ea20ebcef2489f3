"""What the page is sent. Each is built from a snapshot, in the words that the page will show."""
