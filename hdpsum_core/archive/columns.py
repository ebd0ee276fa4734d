"""Which of a source's columns hold the text, date, title, id, url and topic."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from hdpsum_core.archive.schema import shown
from hdpsum_core.settings import Columns

# Best first, as `plain_name` spells them. A row number ("index", "Unnamed: 0") is no id, and the day of a
# download or crawl is no publication date.
_USUAL = {
    "body": """text bodytext articletext fulltext maintext articlebody body fullcontent articlecontent content
        contenttext plaintext newstext storytext textcontent bodyhtml contenthtml contentencoded article story
        paragraphs texto cuerpo contenido texte contenu testo contenuto inhalt conteudo corpo html""",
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
}
_RANKS = {name: (role, rank) for role, names in _USUAL.items() for rank, name in enumerate(names.split())}
# Nested fields count only through these: `fields.body` and `headline.main` are the article's, `source.id` is not.
OWN_FIELDS = ("fields", "_source", "article", "attributes", "data", "meta", "metadata")
_NESTING = re.compile(rf"^(({'|'.join(OWN_FIELDS)})\.)+|\.(main|rendered|text|value|\$date|\$oid)$")
_REMARK = re.compile(r"(?<=\w)\s*(\([^()]*\)|\[[^][]*\]|[ _](utc|gmt))\s*$")
_NESTED_LEVELS = 3


class Chosen(NamedTuple):
    """Column names as the source spells them."""

    text: tuple[str, ...]  # a row's text is the first of these that is filled
    date: tuple[str, ...]  # one column, or year, month and day
    title: str | None
    id: str | None
    url: str | None
    topic: str | None

    def by_role(self) -> dict[str, tuple[str, ...]]:
        roles = zip(self._fields, self, strict=True)
        return {role: (names,) if isinstance(names, str) else names for role, names in roles if names}

    def names(self) -> list[str]:
        return sorted({name for names in self.by_role().values() for name in names})


def plain_name(name: str) -> str:
    """A column's name without case, accents, spacing or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


@lru_cache(maxsize=4096)
def choose_columns(names: tuple[str, ...], settings: Columns) -> Chosen:
    """The choice depends on the set of names alone, so a row reads the same in any file and position."""
    names = tuple(dict.fromkeys(names))
    given = {role: _named(names, wanted) for role, wanted in settings if wanted is not None}
    taken = {name for found in given.values() for name in found}
    usual = _usual([name for name in names if name not in taken]) | given
    title, id_, url, topic = (next(iter(usual[role]), None) for role in ("title", "id", "url", "topic"))
    body = given.get("text", usual["body"])
    stand_ins = [] if "text" in given and not body else usual["summary"] + usual["title"][:1]
    date = given["date"] if "date" in given else _date_columns(names, usual["date"])
    return Chosen(tuple(dict.fromkeys(body + stand_ins)), tuple(date), title, id_, url, topic)


def is_body(name: str, settings: Columns) -> bool:
    """Whether a text column holds the article itself, rather than its summary or title."""
    return bool(_usual([name])["body"] or (settings.text and _named((name,), settings.text)))


def _named(names: tuple[str, ...], wanted: str) -> list[str]:
    if wanted in names:
        return [wanted]
    return sorted(name for name in names if plain_name(name) == plain_name(wanted) != "")[:1]


def _usual(names: Iterable[str]) -> dict[str, list[str]]:
    ranked = []
    for name in names:
        core = _NESTING.sub("", _REMARK.sub("", name[:100].lower()))
        if known := _RANKS.get(plain_name(core)):
            ranked.append((known, "." in name, len(name), name))
    ranked.sort()
    return {role: [name for (its_role, _), _, _, name in ranked if its_role == role] for role in _USUAL}


def _date_columns(names: tuple[str, ...], usual: list[str]) -> list[str]:
    parts = [name for part in ("year", "month", "day") for name in _named(names, part)]
    return parts if len(parts) == 3 and usual[0] == parts[2] else usual[:1]


def flattened(cells: Mapping[str, Any], levels: int = _NESTED_LEVELS) -> dict[str, Any]:
    """Nested fields under dotted names."""
    flat = {}
    for name, value in cells.items():
        if isinstance(value, dict) and levels:
            flat.update({f"{name}.{inner}": cell for inner, cell in flattened(value, levels - 1).items()})
        else:
            flat[name] = value
    return flat


def missing_column(names: Iterable[str], roles: Iterable[str], settings: Columns) -> str | None:
    """What to tell a user whose source, with these columns, fills only these roles."""
    for role, wanted in settings:
        if role not in roles and (wanted or role in ("text", "date")):
            found = shown(", ".join(names), 300)
            if wanted:
                return f"no column {wanted!r} (columns.{role}); its columns are: {found}"
            return f"no {role} column among: {found}; name one with --set columns.{role}=NAME"
    return None
