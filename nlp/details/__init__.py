"""What a post says about an action besides its kind."""
