"""What the tests share: real servers, and a stack on them."""
