"""Regular English plurals. A domain file gives the irregular ones."""

import re


def plural_of(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s")


def singular_of(word: str) -> str:
    """Return the word unchanged if it does not look like a plural."""
    if re.search("(ss|us|is|ics|series|species|news|lens)$", word) or len(word) < 4:
        return word
    if re.search("(?<!mov)(?<!cook)(?<!hood)(?<!smooth)(?<!brown)(?<!^[pt])ies$", word):
        return word[:-3] + "y"
    if re.search("(ss|x|ch|sh|^bus|lens)es$", word):
        return word[:-2]
    return word.removesuffix("s")
