"""Markdown to the "cooked" HTML that Discourse serves.

Beyond Markdown there are @mentions, :emoji:, and two blocks, each tag on a line of its own:
`[quote="NAME, post:N"]` … `[/quote]`, and `[preview=URL]`, a title line, a summary line, `[/preview]`.
"""

import re
from collections.abc import Sequence
from html import escape
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

_BLOCK = re.compile(r"^(\[quote=.*?^\[/quote\]|\[preview=.*?^\[/preview\])$", re.MULTILINE | re.DOTALL)
_QUOTE = re.compile(r'\[quote="(?P<username>\w+), post:(?P<post>\d+)"\]\n(?P<text>.*)\n\[/quote\]', re.DOTALL)
_PREVIEW = re.compile(r"\[preview=(?P<url>\S+)\]\n(?P<title>.*)\n(?P<summary>.*)\n\[/preview\]")
_MENTION = re.compile(r"(?<!\S)@(\w+)")
_EMOJI = re.compile(r"(?<!\S):([a-z_]+):(?!\S)")


def cook(markdown: str, topic_id: int | None = None) -> str:
    """`topic_id` is the topic that any quotes are from."""
    return "\n".join(_cook_part(part, topic_id) for part in _BLOCK.split(markdown) if part.strip())


def _cook_part(part: str, topic_id: int | None) -> str:
    if quote := _QUOTE.fullmatch(part):
        username = quote["username"]
        return (
            f'<aside class="quote no-group" data-username="{username}" data-post="{quote["post"]}" '
            f'data-topic="{topic_id or ""}">\n<div class="title">\n<div class="quote-controls"></div>\n'
            f"{username}:</div>\n<blockquote>\n{cook(quote['text'])}\n</blockquote>\n</aside>"
        )
    if preview := _PREVIEW.fullmatch(part):
        url = escape(preview["url"])
        return (
            f'<aside class="onebox allowlistedgeneric" data-onebox-src="{url}">\n'
            f'<header class="source"><a href="{url}">{urlsplit(url).hostname}</a></header>\n'
            f'<article class="onebox-body">\n<h3><a href="{url}">{escape(preview["title"])}</a></h3>\n'
            f"<p>{escape(preview['summary'])}</p>\n</article>\n</aside>"
        )
    return str(_MARKDOWN.render(part)).strip()


def _render_fence(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    fence = tokens[index]
    return f'<pre><code class="lang-{escape(fence.info or "auto")}">{escape(fence.content, quote=False)}</code></pre>\n'


def _render_text(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    text = _MENTION.sub(r'<a class="mention" href="/u/\1">@\1</a>', escape(tokens[index].content, quote=False))
    return _EMOJI.sub(r'<img src="/images/emoji/twitter/\1.png" title=":\1:" class="emoji" alt=":\1:">', text)


# Like Discourse, keep single line breaks and curl the quotes in prose, even in a pasted error.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True, "typographer": True}).disable("replacements")
_MARKDOWN.add_render_rule("fence", _render_fence)
_MARKDOWN.add_render_rule("text", _render_text)
