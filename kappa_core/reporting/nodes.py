"""HTML, SVG and MathML as plain trees. Text in a tree is only ever text.

The page builds its DOM from these trees, and the exports write the same ones out.
"""

import re
from collections.abc import Mapping
from typing import TypeAlias

Attributes: TypeAlias = Mapping[str, str | float | None]
Element: TypeAlias = tuple[str, Attributes, list["Node"]]
Node: TypeAlias = Element | str

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
_VOID = ("input", "meta")
# XML, and so SVG and xlsx, cannot hold these at all.
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def element(tag: str, attributes: Attributes, *children: Node | None) -> Element:
    """An element without the children that are None. An attribute that is None is left out."""
    return tag, attributes, [child for child in children if child is not None]


def markup(node: Node) -> str:
    """The tree as HTML, which is also well-formed XML where it is SVG.

    >>> markup(element("p", {"title": '"'}, "<b>x</b>"))
    '<p title="&quot;">&lt;b&gt;x&lt;/b&gt;</p>'
    """
    if isinstance(node, str):
        return UNPRINTABLE.sub("\ufffd", node).translate(_ESCAPES)
    tag, attributes, children = node
    pairs = "".join(f' {k}="{markup(str(v))}"' for k, v in attributes.items() if v is not None)
    if tag in _VOID:
        return f"<{tag}{pairs}>"
    return f"<{tag}{pairs}>{''.join(map(markup, children))}</{tag}>"
