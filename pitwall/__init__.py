"""The site itself: settings, URLs, the home page, the server and the demo."""
