"""Everything that players see and press: screens, buttons, card art and words."""
