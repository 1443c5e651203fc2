"""The screens, a folder each. They reach one another only through the navigator."""
