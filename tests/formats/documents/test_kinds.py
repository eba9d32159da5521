from pathlib import Path

import pytest

from augment.errors import AugmentError
from augment.formats.documents import kind_of, read_prose


def blocks(source, kind):
    prose = read_prose(source, kind)
    return [block.of(prose.text) for block in prose.blocks]


def subtitles(*cues, every=2):
    return "".join(
        f"{n + 1}\n00:00:{n * every:02},000 --> 00:00:{n * every + 1:02},500\n{cue}\n\n"
        for n, cue in enumerate(cues)
    )


@pytest.mark.parametrize(
    ("name", "kind"),
    [("a.MD", "markdown"), ("a.b.xhtml", "html"), ("a.Srt", "srt"), ("a.txt", "lines")],
)
def test_a_suffix_names_the_kind(name, kind):
    assert kind_of(Path(name)) == kind


@pytest.mark.parametrize("kind", ["lines", "text", "markdown", "html", "srt"])
@pytest.mark.parametrize("source", ["", "\ufeff", " \r\n"])
def test_an_empty_source_has_no_blocks(source, kind):
    assert blocks(source, kind) == []


@pytest.mark.parametrize("kind", ["lines", "text", "markdown", "html", "srt"])
@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("Sheʼs sure he doesn´t, and he`s ‘fine’.", "She's sure he doesn't, and he's ‘fine’."),
        ("She\u00a0is\u2009 in", "She is in"),
        ("its her\u00aditage and s\u200bhed", "its heritage and shed"),
        ("She left.[3] He² came[^a] late[citation needed].", "She left. He came late."),
        ("Then [s]he left.", "Then [s]he left."),
        ("Drop her {his}, {{ x }} and ${x}.", "Drop her widget, widget and widget."),
        ("%(name)s hit her %d times with %s.", "Widget hit her 12 times with widget."),
        ("I gave her {count} coins.", "I gave her 12 coins."),
        ("I told her {reason}.", "I told her something."),
        ("I gave her {item} to Bo.", "I gave her widget to Bo."),
        ("Ask {% if he %}her{% endif %} now.", "Ask her now."),
        ("Half, 50% she says {and she is right}.", "Half, 50% she says {and she is right}."),
        ("Thank her https://example.org/her", "Thank her https://example.org/her"),
    ],
)
def test_every_kind_reads_alike(source, prose, kind):
    assert blocks(subtitles(source) if kind == "srt" else source, kind) == [prose]


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("Open her `config` now", "Open her widget now"),
        ("``She left,'' he said, ``early.''", "``She left,'' he said, ``early.''"),
        ("`She left,' he said, `early.'", "`She left,' he said, `early.'"),
        (" One text,\n\ngiven whole ", "One text, given whole"),
    ],
)
def test_a_line_is_one_block(source, prose):
    assert blocks(source, "lines") == [prose]


LONG = "She walked on and on. " * 8 + "Then she stopped."


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("\ufeffShe\r\nhas\rone.\r\n \r\nAsk her", ["She has one.", "Ask her"]),
        ("Bo wrote:\n> Then she\n> left.\n>\n> > Why?", ["Bo wrote:", "Then she left.", "Why?"]),
        ("Pack:\n- for her\n  trip\n2) her map", ["Pack:", "for her trip", "her map"]),
        ("About her\n=========\nFriends came.", ["About her", "Friends came."]),
        ("About her\nShe was born in a port.", ["About her", "She was born in a port."]),
        ("I wrote to her\nLondon office last week.", ["I wrote to her London office last week."]),
        ("Subject: Ask her\nFriends came.", ["Subject: Ask her", "Friends came."]),
        (
            "Dear Bo,\nPlease pass this on to her\nKind regards,\nAl",
            ["Dear Bo,", "Please pass this on to her", "Kind regards,", "Al"],
        ),
        ("her-\nitage, well-\nknown, pre-\nand post", ["heritage, well-known, pre- and post"]),
        ("her\u00ad\nitage", ["heritage"]),
        (f"For her\n{LONG}\n{LONG}\n", ["For her", LONG, LONG]),
        ("Run:\n```\nhe = 1\n```\nShe _is_ in.", ["Run:", "She is in."]),
    ],
)
def test_text(source, expected):
    assert blocks(source, "text") == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("\ufeff---\r\nlang: he\r\n---\r\nShe is.", ["She is."]),
        ("+++\nlang = 'he'\n+++\nShe is.", ["She is."]),
        ("One\n\n---\nTwo\n---\nThree", ["One", "Two", "Three"]),
        ("```\nhe\n```\n\n    he\n\nHer `he` and $he$", ["Her widget and widget"]),
        ("It is $5 for her, or US$6.", ["It is $5 for her, or US$6."]),
        ("She`s sure he doesn`t.", ["She's sure he doesn't."]),
        ('Her [map](he "he") ![he](he) and [bag][he]\n\n[he]: he', ["Her map and bag"]),
        ("Her [map]({{ site.he }}/he) and [[he|bag]]", ["Her map and bag"]),
        ("|é her|b\\|c|\n|-|-|\n|he|{{ a | b }}|", ["é her", "b|c", "he", "Widget"]),
        ("- [x] She\n  is\n  > 1. in\n  >    it", ["She is", "in it"]),
        ("She[^1] is[2](#n).\n\n[^1]: He is.", ["She is.", "He is."]),
        ("\\*She&#39;s ~~in~~", ["*She's in"]),
        ("She  \nis\\\nFriends came", ["She is", "Friends came"]),
        ("Her <kbd>he</kbd><!-- he --> <b>is</b>", ["Her widget is"]),
        ("An open <code> tag\n\nShe is.", ["An open widget", "She is."]),
        ("> <div title=he>\n> She\n> is</div>", ["She is"]),
        ("{% highlight c %}\n\nhe\n\n{% endhighlight %}\nShe is.", ["She is."]),
        ("!!! note\n\n    She is.\n\n:::tip\nHe is.\n:::", ["She is.", "He is."]),
        ("> " * 3000 + "She is.", ["She is."]),
        ("[" * 3000 + "[her](he)", ["[" * 3000 + "her"]),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_markdown(source, expected):
    assert blocks(source, "markdown") == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<TITLE>Her</TITLE><P lang=he>She\r\n<B>is</B><LI>in", ["Her", "She is", "in"]),
        ("She&#39;s&nbsp;in &amp; a < b &notes", ["She's in & a < b &notes"]),
        ("She<br>is with her<br/>Friends<br><br>came", ["She is with her", "Friends", "came"]),
        ("Her <code>he <b>he</b></code><sup>he</sup> is", ["Her widget is"]),
        ("<script>'<p>he'</script><pre>he</p>he</pre><textarea></div>he</textarea>She", ["She"]),
        ("She <svg><title>he</title><path/></svg><svg/>is", ["She is"]),
        ("<p>Her <code>he</p><p>She", ["Her widget", "She"]),
        ("<![he]><?php $a->he ?><!-- > he -->She <!-- he", ["She"]),
        ('<a title="{{ "a > he" }}">She</a>', ["She"]),
    ],
)
def test_html(source, expected):
    assert blocks(source, "html") == expected


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (["{\\an8}So she", "<i>has</i> her\nmap.", "Go."], ["So she has her map.", "Go."]),
        (["- Ask her\n<i>- she knows.</i>"], ["Ask her", "she knows."]),
        (["Ask her\nBO: she knows."], ["Ask her", "BO:", "she knows."]),
        (["She [he coughs]", "knows."], ["She knows.", "he coughs"]),
        (["I took her...", "...Paris map."], ["I took her Paris map."]),
        (["I told her...", "Never mind."], ["I told her...", "Never mind."]),
        (["Ask her", "Friends came."], ["Ask her", "Friends came."]),
        (["I TOOK HER", "MAP."], ["I TOOK HER MAP."]),
        (["Take his\n(or her) map."], ["Take his (or her) map."]),
    ],
)
def test_subtitles(cues, expected):
    source = subtitles(*cues)
    assert blocks(source, "srt") == expected
    assert blocks("\ufeff" + source.replace("\n", "\r\n").rstrip(), "srt") == expected


def test_a_long_silence_ends_a_sentence():
    assert blocks(subtitles("ask her", "friends came", every=20), "srt") == [
        "ask her",
        "friends came",
    ]


def test_subtitles_without_punctuation_still_come_in_modest_blocks():
    assert max(map(len, blocks(subtitles(*["and so on"] * 900, every=0), "srt"))) < 2100


def test_a_file_with_no_cue_is_refused():
    with pytest.raises(AugmentError, match="not SubRip"):
        read_prose("She is here.\n", "srt")


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("**She** saw _Her_ twice", "text"),
        ("**She** saw *Her* twice", "markdown"),
        ("<b>She</b> saw<cite> Her </cite>twice", "html"),
        (subtitles("She saw <I>Her</I> twice"), "srt"),
    ],
)
def test_italics_may_be_titles(source, kind):
    prose = read_prose(source, kind)
    assert [title.of(prose.text) for title in prose.titles] == ["Her"]
