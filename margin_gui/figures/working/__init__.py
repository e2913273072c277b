"""The working behind a fit, written out with the numbers of the scene. `page.write_page` gathers it."""
