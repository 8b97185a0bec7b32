"""How much Discord lets a message and a menu hold."""

# Of a message's 4,000. The rest is for a last line, and for emoji that may count as two.
MOST_CHARACTERS = 3900
MOST_CHOICES = 25
LONGEST_CHOICE = 100


def cut_for_menu(text: str) -> str:
    return text if len(text) <= LONGEST_CHOICE else f"{text[: LONGEST_CHOICE - 1]}…"
