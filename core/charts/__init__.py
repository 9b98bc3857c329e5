"""Charts as inline SVG: laid out here, and drawn by the templates in `core/charts/`."""
