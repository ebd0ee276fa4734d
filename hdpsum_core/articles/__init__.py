"""What makes an article itself: identity and versions, reprints, and retractions."""
