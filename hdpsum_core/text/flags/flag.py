"""What a selector should know about a sentence: its faults, and how well it stands alone."""

from enum import IntFlag


class Flag(IntFlag):
    """The bits of a sentence's `flags`. Those in UNFIT keep it out of summaries; the rest inform the rankers."""

    FRAGMENT = 1  # a heading, a table row, part of a sentence
    FURNITURE = 2  # a byline, caption, credit or promotion
    BOILERPLATE = 4  # repeated across articles, and not about them
    DANGLING_QUOTE = 8  # part of a quotation that starts or ends in another sentence
    CUT_OFF = 16  # ended by a feed's length limit
    RUN_ON = 32  # a headline or list run into other text
    BANNED = 128  # by an editor
    UNFIT = FRAGMENT | FURNITURE | BOILERPLATE | DANGLING_QUOTE | CUT_OFF | RUN_ON | BANNED

    OPENS_DEPENDENT = 256  # "He", "But"
    OPENS_QUOTE = 512
    FORECAST = 1024
    QUESTION = 2048
    FIRST_PERSON = 4096
    HEADLINE = 8192  # the fallback of an article that has no fit sentence
