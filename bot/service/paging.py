"""Splitting a list into pages."""


def paged(page: int, rows: int, rows_a_page: int) -> tuple[int, int, int]:
    """The nearest page that there is, how many there are, and the rows before it."""
    pages = max(1, -(-rows // rows_a_page))
    page = min(max(page, 1), pages)
    return page, pages, (page - 1) * rows_a_page
