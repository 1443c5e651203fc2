"""Elements of SVG and HTML. Every word passes through `safe`, so a user's name stays text."""

import math
from collections.abc import Iterable, Sequence
from html import escape

from game.rules.wording import printable

INK, MUTED, RULE, GREY = "#222222", "#666666", "#cccccc", "#8a857e"
MIDDLE, END, SMALL, BOLD = (
    'text-anchor="middle"',
    'text-anchor="end"',
    'font-size="11"',
    'font-weight="bold"',
)

# In a notebook that is not trusted, Jupyter drops style sheets, and leaves only the words of SVG.
IF_TRUSTED = 'data-if-trusted style="display:none"'
TRUST_NOTICE = (
    "<style>[data-if-trusted] {display:block !important} .trust-notice {display:none}</style>"
    '<p class="trust-notice"><i>To see the map, run the cell again or trust the notebook.</i></p>'
)


def _polygon(*radii: float, corners: int, turn: float = 0) -> list[complex]:
    angles = (2 * math.pi * (corner + turn) / corners for corner in range(corners))
    return [
        radii[corner % len(radii)] * complex(math.sin(angle), -math.cos(angle))
        for corner, angle in enumerate(angles)
    ]


_ARM = (-0.42 - 1.2j, 0.42 - 1.2j, 0.42 - 0.42j)
# After the circle: a triangle, a square, a diamond, a plus and a star, of about its area.
_OUTLINES = (
    _polygon(1.4, corners=3),
    _polygon(1.25, corners=4, turn=0.5),
    _polygon(1.4, 1.05, corners=4),
    [corner * 1j**quarter for quarter in range(4) for corner in _ARM],
    _polygon(1.5, 0.65, corners=10),
)
SHAPES = 1 + len(_OUTLINES)


def safe(words: str) -> str:
    return escape(printable(words))


def svg(width: float, height: float, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{width:g}" height="{height:g}" font-family="sans-serif" font-size="13">\n'
        f'<rect width="{width:g}" height="{height:g}" fill="white"/>\n'
        + "".join(f"{part}\n" for part in parts if part)
        + "</svg>\n"
    )


def text(words: str, x: float, y: float, color: str, *styles: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="{color}" {" ".join(styles)}>{safe(words)}</text>'


def upright_text(words: str, x: float, y: float) -> str:
    return text(words, x, y, INK, MIDDLE, f'transform="rotate(-90 {x:.1f} {y:.1f})"')


def lines(ends: Iterable[Sequence[float]], color: str, style: str = "") -> str:
    """Each from x1, y1 to x2, y2."""
    path = "".join("M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*line) for line in ends)
    return path and f'<path d="{path}" stroke="{color}" {style}/>'


def rect(x: float, y: float, width: float, height: float, style: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:g}" height="{height:g}" {style}/>'


def circle(x: float, y: float, radius: float, style: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {style}/>'


def marker(shape: int, x: float, y: float, radius: float, color: str) -> str:
    """One of the SHAPES. Any other number is a hollow ring."""
    if shape == 0:
        return circle(x, y, radius, f'fill="{color}"')
    if not 0 < shape < SHAPES:
        return circle(x, y, 0.85 * radius, f'fill="white" stroke="{color}" stroke-width="1.5"')
    corners = (complex(x, y) + radius * corner for corner in _OUTLINES[shape - 1])
    path = " ".join(f"{corner.real:.1f} {corner.imag:.1f}" for corner in corners)
    return f'<path d="M{path}z" fill="{color}"/>'


def table(head: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "") -> str:
    """Of plain words. The first cell of a row is its heading."""
    top = "".join(f"<th>{safe(cell)}</th>" for cell in head)
    body = "".join(
        f"<tr><th>{safe(first)}</th>{''.join(f'<td>{safe(cell)}</td>' for cell in cells)}</tr>"
        for first, *cells in rows
    )
    return f'<table class="{kind}"><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>'


def output(*parts: str, kind: str = "") -> str:
    """For a notebook, which is told not to set names with dollar signs as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore {kind}">{"".join(parts)}</div>'
