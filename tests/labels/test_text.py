from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.labels.talks import OOM, labels, says
from threadsift.labels.text.cooked import read_cooked
from threadsift.labels.text.parsing import parsed
from threadsift.models.labels import RESOLVED

QUOTE = (
    '<aside class="quote no-group" data-username="ann" data-post="2" data-topic="7">'
    '<div class="title">ann:</div><blockquote><p>CUDA out of memory</p></blockquote></aside>'
)
CHAT = (
    '<div class="chat-transcript" data-username="ann"><div class="chat-transcript-username">ann</div>'
    '<div class="chat-transcript-messages"><p>Thanks, that fixed it!</p></div></div>'
)
IMAGE = (
    '<div class="lightbox-wrapper"><a class="lightbox" href="/a.png"><img src="/a.png" alt="shot">'
    '<div class="meta"><svg><use href="#i"></use></svg><span class="filename">shot</span> 44 KB</div></a></div>'
)
FOOTNOTE = (
    '<p>Slow<sup class="footnote-ref"><a href="#f1">[1]</a></sup></p><hr class="footnotes-sep">'
    '<ol class="footnotes-list"><li><p>Twice <a href="#r1" class="footnote-backref">↩︎</a></p></li></ol>'
)
POLL = (
    '<div class="poll" data-poll-name="poll"><div class="poll-title">Well?</div><ul>'
    '<li data-poll-option-id="a">Thanks, that fixed it!</li></ul><div class="poll-info">0 voters</div></div>'
)
UNTICKED = '<span class="chcklst-box fa fa-square-o"></span>'
TICKED = '<span class="chcklst-box checked fa fa-square-check-o"></span>'
PAGE = "https://example.org/a"


def table(*rows):
    cells = ("".join(f"<td>{cell}</td>\n" for cell in row) for row in rows)
    return "<table>\n" + "".join(f"<tr>\n{row}</tr>\n" for row in cells) + "</table>"


def onebox(title, attributes=""):
    return (
        f'<aside class="onebox githubblob" {attributes}><header><a href="{PAGE}">example.org</a></header>'
        f"<article><h4>{title}</h4><p>Borrowed</p><pre><code>{OOM}</code></pre></article></aside>"
    )


@pytest.mark.parametrize(
    ("cooked", "text"),
    [
        ("", ""),
        (PAGE, PAGE),
        ("<p>One</p>\n<p>two<br>\nthree</p>", "One\ntwo\nthree"),
        ("<p>a &lt; b &amp;&amp; <code>c&gt;d</code></p>", "a < b && c>d"),
        ("<p>Try</p><pre><code>  if a:\n\n    b()\n</code></pre>", "Try\n  if a:\n\n    b()"),
        ('<p><a href="/x?a=1" title="a > b">link</a> text</p>', "link text"),
        (f'<p><a href="{PAGE}" class="onebox">{PAGE}</a></p>', PAGE),
        ('<p><a class="mention" href="/u/ann">@ann</a></p>', "@ann"),
        ('<h2><a class="anchor" href="#set-up"></a>Set-up</h2>', "Set-up"),
        ('<p>ok <img src="/s.png" class="emoji" alt=":smile:"></p>', "ok :smile:"),
        ("<ul><li>one</li><li>two</li></ul>", "one\ntwo"),
        ("<details><summary>Log</summary>Killed</details>After", "Log\nKilled\nAfter"),
        ("<p>2<sup>10</sup>, x<sub>i</sub>, e<sup>-x</sup> <sub>small</sub></p>", "2^10, x_i, e^(-x) small"),
        ('<p>If <span class="math">x^2</span></p><div class="math">\ny_1\n</div>', "If $x^2$\n$$y_1$$"),
        (f"<p>losses = {UNTICKED} and a{TICKED}</p>", "losses = [] and a[x]"),
        (table(["a", "b", "c"], ["", "<p>1</p><p>2</p>", "3<br>\n4"]), "a | b | c\n| 1 2 | 3 4"),
        (table(["a", table(["b", "c"])]), "a | b c"),
        (FOOTNOTE, "Slow[1]\nTwice"),
        (f"<p>See {IMAGE} here</p>", "See\nhere"),
        (f"{QUOTE}<p>Mine</p>", "Mine"),
        (f"{CHAT}<p>Mine</p>", "Mine"),
        ('<aside class="quote"><blockquote>Pasted</blockquote></aside>', "Pasted"),
        ("<p>[quote=“ann”]Hers</p><p>too[/quote] Mine [quote]pasted[/quote]</p>", "Mine [quote]pasted[/quote]"),
        ("<script>alert(1)</script><!-- note -->Mine", "Mine"),
        pytest.param(f"<p>a&#{'1' * 5000};</p>", "a\ufffd", id="endless reference"),
        pytest.param("<pre>x</pre>" + "<br>" * 260 + "<![foo]>", "x", id="unknown declaration"),
    ],
)
def test_a_post_is_read_as_a_person_sees_it(cooked, text):
    read = read_cooked(cooked)
    assert (read.own, read.claimed) == (text, text)


@pytest.mark.parametrize(
    ("cooked", "own", "claimed"),
    [
        ("<p>Use <s>eight</s>two</p>", "Use ~~eight~~two", "Use two"),
        ('<p><del>a <b>b</b></del><span class="bbcode-s">c</span></p>', "~~a b~~~~c~~", ""),
        (f"<p>{UNTICKED} <b>Solved</b><br>\n{TICKED} Rebooted</p>", "[ ] Solved\n[x] Rebooted", "Rebooted"),
        (f"<ul><li>{TICKED} Linux {UNTICKED} Windows\n</li></ul>Mine", "[x] Linux [ ] Windows\nMine", "Linux\nMine"),
        (POLL, "Well?\n( ) Thanks, that fixed it!", "Well?"),
        (f'<p><a href="{PAGE}">The guide</a></p>', f"The guide ({PAGE})", "The guide"),
        (f'<p>See <a class="inline-onebox" href="{PAGE}">Title</a></p>', f"See Title ({PAGE})", "See"),
        (onebox("Title") + "<p>Mine</p>", f"Title ({PAGE})\nMine", "Mine"),
        (onebox("Title", f'data-onebox-src="{PAGE}#L2"'), f"Title ({PAGE}#L2)", ""),
        (
            f'<aside class="quote" data-post="1" data-topic="9"><div class="title"><a href="{PAGE}">Title</a>'
            '<a href="/c/help">Help</a></div><blockquote>Borrowed</blockquote></aside>',
            f"Title ({PAGE})",
            "",
        ),
        (
            f'<div class="lazy-video-container" data-video-title="Title"><a href="{PAGE}"></a></div>',
            f"Title ({PAGE})",
            "",
        ),
        (f'<video><source src="{PAGE}"></video>', PAGE, ""),
        (f'<iframe src="{PAGE}"></iframe>', PAGE, ""),
    ],
)
def test_what_is_shown_but_not_claimed(cooked, own, claimed):
    read = read_cooked(cooked)
    assert (read.own, read.claimed) == (own, claimed)


def test_prose_code_and_quotes_are_kept_apart():
    text = read_cooked(f"{QUOTE}<p>Try</p><pre><code>b()\n</code></pre><blockquote>Error</blockquote><p>again</p>")
    assert (text.prose, text.claimed) == ("Try\nagain", "Try\nb()\nError\nagain")
    assert (text.quoted_posts, text.has_code, text.has_link) == (((7, 2),), True, False)


@pytest.mark.parametrize(
    "reply", ["<p><s>Thanks, that fixed it!</s></p>", f"<p>{UNTICKED} Thanks, that fixed it!</p>", POLL, CHAT]
)
def test_words_that_are_not_claimed_confirm_nothing(reply):
    start = (says("asker", OOM), says("helper", "Try a smaller batch size."))
    assert labels(*start, says("asker", "Thanks, that fixed it!")).resolution == "author_confirmed"
    assert labels(*start, says("asker", reply)).resolution not in RESOLVED


def test_a_previews_error_and_code_are_not_the_writers():
    assert labels(says("asker", onebox(OOM))).error_class == "none"
    assert not read_cooked(onebox(OOM)).has_code


@pytest.mark.parametrize(
    "rows",
    [
        [["PyTorch", "2.4.1"], ["CUDA", "12.1"], ["OS", "Windows"]],
        [["Part", "Version"], ["<b>PyTorch:</b>", "<code>2.4.1</code>"], ["CUDA", "12.1"], ["OS", "Windows"]],
        [["OS", "PyTorch version", "CUDA"], ["Windows", "2.4.1", "<s>11.8</s> 12.1"]],
    ],
    ids=["in rows", "in rows under a header", "in columns"],
)
def test_versions_in_a_table_are_the_environment(rows):
    found = labels(says("asker", table(*rows)))
    assert (found.torch_version, found.cuda_version, found.os) == ("2.4.1", "12.1", "Windows")


@pytest.mark.parametrize("tag", ["blockquote", "div", "span"])
@pytest.mark.parametrize("depth", [260, 3000])
def test_deeply_nested_text_is_kept(tag, depth):
    assert read_cooked(f"<{tag}>" * depth + "deep" + f"</{tag}>" * depth + "<p>after</p>").own == "deep\nafter"


@pytest.mark.parametrize("unfinished", ["<pre><s>a", "<!-- a", "<script>a", '<a href="a', '<meta charset="gbk">'])
def test_a_post_leaves_nothing_behind_for_the_next(unfinished):
    read_cooked(unfinished)
    assert read_cooked("<p>Café</p>").prose == "Café"


def test_threads_can_read_at_once():
    with ThreadPoolExecutor(4) as pool:
        texts = pool.map(read_cooked, [f"<p>{number}</p>" * 300 for number in range(16)])
    assert [text.own.split() for text in texts] == [[str(number)] * 300 for number in range(16)]


@pytest.mark.parametrize("markup", [QUOTE, CHAT, IMAGE, FOOTNOTE, POLL])
@pytest.mark.parametrize("around", ["{}", "<p>Before</p>\n{}\n<p>after</p>", "<ul>\n<li>a {} b</li>\n</ul>"])
def test_what_parsing_leaves_out_for_speed_changes_no_reading(markup, around, monkeypatch):
    quickly = read_cooked(around.format(markup))
    monkeypatch.setattr("threadsift.labels.text.cooked.parsed", lambda cooked, words_only: parsed(cooked))
    assert read_cooked(around.format(markup)) == quickly
