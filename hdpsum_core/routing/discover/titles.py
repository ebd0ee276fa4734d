"""A story's title, from the phrases that its headlines repeat: who it is about, and then what happened."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from hdpsum_core.routing.discover.bags import NO_TERM, word_term
from hdpsum_core.text.languages import lexicon
from hdpsum_core.text.words import CACHED_SPELLINGS, fold, words_in

LONGEST_PHRASE = 4  # words
LONGEST_HEADLINE = 16
HEADLINES_FOR_PHRASES = 8  # with fewer, too little is repeated, and the most typical headline is the title
LEAST_SHARE = 0.02  # of the headlines, that must have a phrase
HAPPENING_BONUS = 3
SAME_START = 2  # letters
SECOND_NAME, SECOND_EVENT = 0.4, 0.6  # of the first one's score
# A desk's label, such as "UPDATE 2-" or "Factbox:", and at the end a site's name or a source.
_LABEL = regex.compile(r"^(?:[\p{Lu}\d ]{5,20}-(?=\S)|[\p{L}+]+(?: \p{L}+)? ?(?::| -) )| [|–—-] [^|]{1,30}$|: \S+$")
_BREAK = regex.compile(r"[,:;?!()\[\]|]\s*|\s[-–—]+\s|\.\.\.|…")
_EDGES = "\"'“”‘’«»"


class Word(NamedTuple):
    """What stands between two spaces of a headline."""

    spelling: str
    key: str  # the same in any case, and with or without "'s"
    terms: frozenset[int]  # none for a stop word
    is_happening: bool  # a noun such as "crisis" or "merger"


class _Use(NamedTuple):
    headline: int
    clause: list[Word]
    start: int
    stop: int


class Phrase(NamedTuple):
    """Neighbouring words in their commonest spelling, and how the headlines use them."""

    words: tuple[Word, ...]
    headlines: int
    as_noun: int  # the uses that seem to end in a noun, as when a break or a stop word follows

    @property
    def text(self) -> str:
        """The phrase as it is written."""
        return " ".join(word.spelling for word in self.words)

    @property
    def is_name(self) -> bool:
        """Whether it begins and ends with a capitalized word, other than one like "IPO"."""
        return not self.words[0].spelling.islower() and not self.ends_in_noun

    @property
    def ends_in_noun(self) -> bool:
        """Whether its last word is no name."""
        return self.words[-1].spelling.islower() or self.words[-1].is_happening


def title_of(headlines: Sequence[str], weights: Mapping[int, float], language: str) -> str:
    """`weights` has the story's terms. The title is empty if no headline has a word."""
    distinct = list(dict.fromkeys(filter(None, (_LABEL.sub("", each).strip() for each in headlines))))
    clauses = [[_words(clause, language) for clause in _BREAK.split(headline)] for headline in distinct]
    phrases = _repeated_phrases(clauses)
    if len(distinct) >= HEADLINES_FOR_PHRASES and (chosen := _chosen(phrases, weights)):
        return chosen[0].upper() + chosen[1:] if chosen.split()[0].islower() else chosen

    def typicality(number: int) -> float:
        words = [word for clause in clauses[number] for word in clause][:LONGEST_HEADLINE]
        return _weight(words, weights) / (len(words) + LONGEST_HEADLINE)

    words = distinct[max(range(len(distinct)), key=typicality)].split() if distinct else []
    return " ".join(words[:LONGEST_HEADLINE]) + ("…" if len(words) > LONGEST_HEADLINE else "")


def _words(clause: str, language: str) -> list[Word]:
    return [_word(chunk, language) for chunk in clause.split()]


@lru_cache(CACHED_SPELLINGS)
def _word(chunk: str, language: str) -> Word:
    spelling = chunk.strip(_EDGES).removesuffix("'s").removesuffix("’s") or chunk
    parts = words_in(spelling)
    terms = frozenset(word_term(part, language) for part in parts) - {NO_TERM}
    return Word(spelling, " ".join(map(fold, parts)), terms, not terms.isdisjoint(_happenings(language)))


@cache
def _happenings(language: str) -> frozenset[int]:
    return frozenset(word_term(word, language) for word in lexicon(language).happenings)


def _repeated_phrases(headlines: list[list[list[Word]]]) -> list[Phrase]:
    uses = defaultdict(list)
    for number, clauses in enumerate(headlines):
        for clause in clauses:
            keys = tuple(word.key for word in clause)
            for start, stop in _spans(clause):
                uses[keys[start:stop]].append(_Use(number, clause, start, stop))
    least = max(2, LEAST_SHARE * len(headlines))
    phrases = (_phrase(own) for own in uses.values() if len(own) >= least)
    return [phrase for phrase in phrases if phrase.headlines >= least]


def _phrase(uses: list[_Use]) -> Phrase:
    spellings: Counter[tuple[Word, ...]] = Counter()
    as_noun = 0
    for _, clause, start, stop in uses:
        # A capital at the start proves little, so a spelling from further in counts for more.
        spellings[tuple(clause[start:stop])] += 10 if start else 1
        may_be_verb = start and stop == start + 1 and not clause[start - 1].terms  # as in "to buy"
        as_noun += stop == len(clause) or clause[stop - 1].is_happening or not (clause[stop].terms or may_be_verb)
    [(words, _)] = spellings.most_common(1)
    return Phrase(words, len({use.headline for use in uses}), as_noun)


def _spans(clause: list[Word]) -> Iterator[tuple[int, int]]:
    """The start and stop of each phrase. None begins or ends with a stop word."""
    places = [place for place, word in enumerate(clause) if word.terms]
    return ((first, last + 1) for first in places for last in places if 0 <= last - first < LONGEST_PHRASE)


def _weight(words: Sequence[Word], weights: Mapping[int, float]) -> float:
    return sum(weights.get(term, 0) for term in sorted(frozenset().union(*(word.terms for word in words))))


def _chosen(phrases: list[Phrase], weights: Mapping[int, float]) -> str:
    """One or two names, and the one or two phrases that tell most besides. Empty if nothing is told of the names."""

    def as_name(phrase: Phrase, told: list[Phrase]) -> float:
        if not phrase.is_name or len(_new_words(phrase, told)) < len(phrase.words):
            return 0
        return _weight(phrase.words, weights) * phrase.headlines**0.7

    def as_event(phrase: Phrase, told: list[Phrase]) -> float:
        own = _new_words(phrase, told)
        ends_in_news = phrase.words[-1] in own and phrase.ends_in_noun
        repeats_event = len(_new_words(phrase, told[len(names) :])) < len(phrase.words)
        if not ends_in_news or repeats_event:
            return 0
        # The roots let neither a strong word nor a much repeated one decide alone.
        strength = sum(_weight([word], weights) ** 0.3 for word in own)
        usage = (phrase.as_noun * phrase.headlines) ** 0.35
        return strength * usage

    names = _joined(_best_two(phrases, as_name, [], SECOND_NAME), phrases)
    events = _joined(_best_two(phrases, as_event, names, SECOND_EVENT), phrases)
    subjects = [name.text for name in names if _new_words(name, events)]
    what = ", ".join(event.text for event in events)
    if not subjects or not events:
        return what
    reads_on = len(subjects) == len(events) == 1 and (what.split()[0].islower() or len(events[0].words) == 1)
    return f"{', '.join(subjects)}{'' if reads_on else ':'} {what}"


def _best_two(
    phrases: list[Phrase], score: Callable[[Phrase, list[Phrase]], float], told: list[Phrase], share: float
) -> list[Phrase]:
    """The best phrase, given those already `told`, and then the next best if it has this share of its score."""

    def as_first(phrase: Phrase) -> float:
        return score(phrase, told) * (HAPPENING_BONUS if phrase.words[-1].is_happening else 1)

    first = max(phrases, key=as_first, default=None)
    if first is None or not score(first, told):
        return []
    second = max(phrases, key=lambda phrase: score(phrase, [*told, first]))
    return [first, second] if score(second, [*told, first]) >= share * score(first, told) else [first]


def _joined(chosen: list[Phrase], phrases: list[Phrase]) -> list[Phrase]:
    """Two phrases that mostly stand side by side are one, as "Norvane" and "Bank" may be."""
    keys = sorted(word.key for each in chosen for word in each.words)
    for phrase in phrases if len(chosen) > 1 else ():
        if sorted(word.key for word in phrase.words) == keys and 2 * phrase.headlines > chosen[1].headlines:
            return [phrase]
    return chosen


def _new_words(phrase: Phrase, told: list[Phrase]) -> list[Word]:
    """Names that start alike count as one, as "Greece" and "Greek" do."""
    words = [word for each in told for word in each.words]
    terms = frozenset().union(*(word.terms for word in words))
    starts = {word.spelling[:SAME_START] for word in words if not word.spelling.islower()}
    return [word for word in phrase.words if terms.isdisjoint(word.terms) and word.spelling[:SAME_START] not in starts]
