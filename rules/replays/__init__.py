"""A finished race as one document, and the check that anyone can make of it."""
