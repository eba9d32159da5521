"""HTML, as a browser shows it."""

from collections import Counter, defaultdict
from html.parser import HTMLParser

from augment.edits import Span
from augment.formats.documents.builder import ProseBuilder
from augment.formats.documents.prose import Prose
from augment.formats.documents.templates import mask_tags, without_code_blocks

BLOCKS = frozenset(
    "address article aside blockquote body button caption center dd details dialog dir div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li "
    "listing main menu nav noscript ol optgroup option p pre section select summary table tbody td "
    "textarea tfoot th thead title tr ul xmp".split()
)
ITALICS = frozenset({"i", "em", "cite"})
CODE = frozenset({"code", "kbd", "samp", "var", "tt", "math"})
"""Elements that count as a word."""
UNREAD = frozenset("script style pre xmp listing textarea svg sup rt rp".split())


def read(source: str) -> Prose:
    builder = ProseBuilder(source)
    HtmlReader(builder).read_fragment(0, without_code_blocks(source))
    return builder.build()


class HtmlReader(HTMLParser):
    """Reads a page, or one after another the pieces of HTML in another format."""

    def __init__(self, builder: ProseBuilder) -> None:
        super().__init__()
        self.builder = builder
        self.hidden: list[str] = []
        """The open elements, from the outermost one whose text is no prose."""
        self._open: Counter[str] = Counter()
        self._inline: defaultdict[str, list[Span]] = defaultdict(list)
        self._start, self._fragment = 0, ""

    def read_fragment(self, start: int, fragment: str) -> None:
        # With no line ends the parser's column is an offset, and with no references its text
        # keeps its length. It fails on a "<![" that it does not know; a browser sees a comment.
        masked = mask_tags(fragment).replace("\n", " ").replace("&", "_").replace("<![", "<! ")
        self._start, self._fragment = start, fragment
        self.reset()
        # No `close`: it would read a tag or comment that never ends as text, in quadratic time.
        self.feed(masked)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if self.hidden or tag in CODE or tag in UNREAD:
            self._hide(tag)
        elif tag in BLOCKS:
            self.builder.end_block()
        elif tag == "br":
            self.builder.hard_break()
        else:
            self._inline[tag].append(self._start_tag())
            self.builder.italics += tag in ITALICS

    def handle_endtag(self, tag: str) -> None:
        if self._open[tag]:
            while self._close_innermost() != tag:
                pass
        elif tag in BLOCKS and not (tag == "p" and self._open["pre"]):
            self.close_hidden()
        elif self._inline[tag] and not self.hidden:
            self._close_inline(tag)
        if tag in BLOCKS and not self.hidden:
            self.builder.end_block()

    def handle_startendtag(self, tag: str, attrs: object) -> None:
        if (tag in BLOCKS or tag == "br") and tag not in UNREAD and not self.hidden:
            self.handle_starttag(tag, attrs)

    def handle_data(self, data: str) -> None:
        if not self.hidden:
            offset = self.getpos()[1]
            text = self._fragment[offset : offset + len(data)]
            self.builder.text_with_references(self._start + offset, text)

    def close_hidden(self) -> None:
        """Code that was left open ends with the block around it."""
        self.hidden.clear()
        self._open.clear()

    def _start_tag(self) -> Span:
        return Span(0, len(self.get_starttag_text() or "")).shifted(self._start + self.getpos()[1])

    def _close_inline(self, tag: str) -> None:
        opener, offset = self._inline[tag].pop(), self.getpos()[1]
        closer = Span(offset, self._fragment.find(">", offset) + 1).shifted(self._start)
        self.builder.wrapper(opener, closer)
        self.builder.italics = max(0, self.builder.italics - (tag in ITALICS))

    def _hide(self, tag: str) -> None:
        if not self.hidden and tag in CODE:
            self.builder.code(self._start_tag().start, self._start_tag().end)
        elif not self.hidden and tag in BLOCKS:
            self.builder.end_block()
        if tag in ("textarea", "xmp"):
            self.set_cdata_mode(tag)
        self.hidden.append(tag)
        self._open[tag] += 1

    def _close_innermost(self) -> str:
        tag = self.hidden.pop()
        self._open[tag] -= 1
        return tag
