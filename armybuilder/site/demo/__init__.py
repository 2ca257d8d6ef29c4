"""The campaign that `serve --demo` loads."""
