"""Tables and views in, screens out. Nothing here has side effects."""
