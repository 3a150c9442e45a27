"""Times every command, socket message, HTTP route and page. docs/speed.md has the method."""
