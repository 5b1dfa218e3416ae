"""The screens that teach: the lessons, practice, and the rules in pictures."""
