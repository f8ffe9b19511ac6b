"""For the classroom: practice, lessons, two trees compared, and large type."""
