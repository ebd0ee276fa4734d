"""Which of a source's columns hold the text, date, title, id, url, topic and source."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from hdpsum_core.archive.schema import WIDE_DETAIL, shown
from hdpsum_core.settings import Columns

# Best first, as `plain_name` spells them. A row number ("index", "Unnamed: 0") is no id, and the day of a
# download or crawl is no publication date.
_USUAL = {
    "body": """text bodytext articletext fulltext maintext articlebody body fullcontent articlecontent content
        contenttext plaintext newstext storytext textcontent bodyhtml contenthtml contentencoded article story
        paragraphs selftext texto cuerpo contenido texte contenu testo contenuto inhalt conteudo corpo html""",
    "summary": """fulldescription leadparagraph description summary abstract shortdescription snippet excerpt lead
        teaser standfirst trailtext descripcion resumen resume descrizione beschreibung descricao resumo""",
    "title": """title headline articletitle webtitle newstitle headlinetext heading headlines titulo titular titre
        titolo titel uberschrift schlagzeile""",
    "date": """published publishedat publisheddate datepublished publicationdate publishdate datepublish pubdate
        webpublicationdate publishedon publishedtime publishtime publicationtime publisheddatetime publishedutc
        timepublished firstpublished firstpublicationdate dateofpublication pubtime articledate newsdate
        date datetime fecha fechapublicacion fechadepublicacion datedepublication datum veroffentlicht
        datapubblicazione datadipubblicazione datapublicacao datadepublicacao postdate dateposted postedat posted
        releasedate seendate createdat created createddate datecreated createdutc timestamp dt data day time""",
    "id": "id articleid storyid newsid docid documentid postid uuid guid",
    "url": "url articleurl weburl canonicalurl link articlelink permalink storyurl sourceurl href enlace lien",
    "topic": "topic topicname topicid",
    "source": """sourcename sourcetitle source publication publicationname publicationtitle publisher publishername
        newspaper outlet mediaoutlet medianame newssource sitename sourcecommonname fuente quelle fonte
        sourcedomain domain site""",
}
_RANKS = {name: (role, rank) for role, names in _USUAL.items() for rank, name in enumerate(names.split())}
# Nested fields count only through these: `fields.body` and `headline.main` are the article's, `source.id` is not.
OWN_FIELDS = ("fields", "_source", "article", "attributes", "data", "meta", "metadata")
_NESTING = re.compile(rf"^(({'|'.join(OWN_FIELDS)})\.)+|\.(main|rendered|text|value|\$date|\$oid)$")
_REMARK = re.compile(r"(?<=\w)\s*(\([^()]*\)|\[[^][]*\]|[ _](utc|gmt))\s*$")
ROLES = ("text", "date", "title", "id", "url", "topic", "source")
_NESTED_LEVELS = 3
_LONGEST_NAME = 100  # characters that are compared with the usual names


class ChosenColumns(NamedTuple):
    """The columns that fill each role, named as the source spells them."""

    text: tuple[str, ...]  # a row's text is the first of these that is filled
    date: tuple[str, ...]  # one column, or year, month and day
    title: str | None
    id: str | None
    url: str | None
    topic: str | None
    source: str | None
    kept: tuple[tuple[str, str], ...]  # each name in `columns.keep` that the source has, and its spelling there

    def by_role(self) -> dict[str, tuple[str, ...]]:
        """The columns of each role that has any."""
        roles = {}
        for role in ROLES:
            if names := getattr(self, role):
                roles[role] = (names,) if isinstance(names, str) else names
        return roles

    @property
    def is_enough(self) -> bool:
        """Whether there is a text and a date."""
        return bool(self.text and self.date)

    def names(self) -> list[str]:
        """Every chosen column once, sorted."""
        with_role = {name for names in self.by_role().values() for name in names}
        return sorted(with_role | {name for _, name in self.kept})


def plain_name(name: str) -> str:
    """A column's name without case, accents, spacing or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


@lru_cache(maxsize=4096)
def choose_columns(names: tuple[str, ...], settings: Columns) -> ChosenColumns:
    """Give each role the column that the settings name, or else the best of its usual names.

    The choice depends on the set of names alone, so a row reads the same in any file and position.
    """
    names = tuple(dict.fromkeys(names))
    given = {role: _named(names, wanted) for role, wanted in settings.by_role().items() if wanted is not None}
    taken = {name for found in given.values() for name in found}
    ranked = _usual([name for name in names if name not in taken]) | given

    def best(role: str) -> str | None:
        return ranked[role][0] if ranked[role] else None

    body = given.get("text", ranked["body"])
    lacks_given_text = "text" in given and not body
    fallbacks = [] if lacks_given_text else ranked["summary"] + ranked["title"][:1]
    date = given["date"] if "date" in given else _date_columns(names, ranked["date"])
    return ChosenColumns(
        text=tuple(dict.fromkeys(body + fallbacks)),
        date=tuple(date),
        title=best("title"),
        id=best("id"),
        url=best("url"),
        topic=best("topic"),
        source=best("source"),
        kept=tuple((wanted, name) for wanted in settings.keep for name in _named(names, wanted)),
    )


def is_body(name: str, settings: Columns) -> bool:
    """Whether a text column holds the article itself, rather than its summary or title."""
    return bool(_usual([name])["body"] or (settings.text and _named((name,), settings.text)))


def _named(names: tuple[str, ...], wanted: str) -> list[str]:
    """The one column that has this name, exactly or else as a plain name; or none."""
    if wanted in names:
        return [wanted]
    return sorted(name for name in names if plain_name(name) == plain_name(wanted) != "")[:1]


def _usual(names: Iterable[str]) -> dict[str, list[str]]:
    """For each role, the columns that have one of its usual names, best first."""
    ranked = []
    for name in names:
        core = _NESTING.sub("", _REMARK.sub("", unicodedata.normalize("NFKC", name[:_LONGEST_NAME]).lower()))
        if known := _RANKS.get(plain_name(core)):
            role, rank = known
            is_nested = "." in name
            ranked.append((role, rank, is_nested, len(name), name))
    by_role: dict[str, list[str]] = {role: [] for role in _USUAL}
    for role, *_, name in sorted(ranked):
        by_role[role].append(name)
    return by_role


def _date_columns(names: tuple[str, ...], usual: list[str]) -> list[str]:
    """The best date column, or year, month and day where the best is that day."""
    parts = [name for part in ("year", "month", "day") for name in _named(names, part)]
    return parts if len(parts) == 3 and usual[0] == parts[2] else usual[:1]


def flattened(cells: Mapping[str, Any], levels: int = _NESTED_LEVELS) -> dict[str, Any]:
    """Nested fields under dotted names."""
    flat = {}
    for name, value in cells.items():
        if isinstance(value, dict) and levels:
            for inner, cell in flattened(value, levels - 1).items():
                flat[f"{name}.{inner}"] = cell
        else:
            flat[name] = value
    return flat


def missing_column(names: Sequence[str], roles: Iterable[str], settings: Columns) -> str | None:
    """What to tell a user whose source, with these columns, fills only these roles."""
    for role, wanted in settings.by_role().items():
        if role not in roles and (wanted or role in ("text", "date")):
            found = shown(", ".join(names), WIDE_DETAIL)
            if wanted:
                return f"no column {wanted!r} (columns.{role}); its columns are: {found}"
            how = "NUMBER" if any(map(str.isdecimal, names)) else "NAME"
            return f"no {role} column among: {found}; name one with --set columns.{role}={how}"
    return None
