"""Private. One module a format. A reader knows syntax only: it never judges or repairs."""
