"""A firm's corrections of winners and labels, stored apart from the cases that they amend."""
