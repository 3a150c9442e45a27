"""HTTP and the socket: routes, guards and limits."""
