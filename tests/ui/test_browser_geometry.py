"""The browser's rectangles and vectors against pygame's, which the desktop uses."""

import operator

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ui.platform.browser.rect import FRect
from game.ui.platform.browser.vector import Vector2

# Halves are exact in pygame's single precision, and often meet edges.
numbers = st.integers(-12, 12).map(lambda halves: halves / 2)
lengths = st.integers(1, 12).map(lambda halves: halves / 2)
points = st.tuples(numbers, numbers)
rects = st.tuples(numbers, numbers, lengths, lengths)
any_rects = st.tuples(numbers, numbers, numbers, numbers)
SIDES = ["left", "centerx", "right", "top", "centery", "bottom", "width", "height"]
ANCHORS = "topleft midtop topright midleft center midright bottomleft midbottom bottomright size"


def same(ours, theirs):
    np.testing.assert_allclose(np.array(ours, float), np.array(theirs, float), atol=1e-5)


@given(rects, points)
def test_sides_and_anchors(rect, point):
    for name in (*SIDES, *ANCHORS.split()):
        ours, theirs, value = FRect(rect), pygame.FRect(rect), point[0] if name in SIDES else point
        same(getattr(ours, name), getattr(theirs, name))
        same(ours.move_to(**{name: value}), theirs.move_to(**{name: value}))


@given(rects, rects, points)
def test_rectangles(first, second, point):
    def results(kind):
        a, b = kind(first), kind(second[:2], second[2:])
        yield from (a.clamp(b), a.clip(b), a.union(b), a.contains(b), a == b)
        yield from (a.collidelist([b, a]), a.collidelistall([b, a]), a.scale_by(second[2]))
        yield from (a.move(point), a.inflate(*point), a.collidepoint(point), bool(a.clip(b)))
        a.clamp_ip(b)
        yield a.copy()

    for pair in zip(results(FRect), results(pygame.FRect), strict=True):
        same(*pair)


@given(any_rects, any_rects)
def test_empty_and_inside_out_rectangles_collide_alike(a, b):
    assert FRect(a).colliderect(*b) == pygame.FRect(a).colliderect(*b)


@given(st.lists(st.tuples(numbers, numbers, numbers.map(abs), numbers.map(abs)), min_size=1))
def test_a_rectangle_finds_the_same_others_in_a_list_though_some_are_empty(some):
    ours, theirs = ([*map(kind, some)] for kind in (FRect, pygame.FRect))
    assert ours[0].collidelistall(ours) == theirs[0].collidelistall(theirs)
    assert ours[0].collidelist(ours[1:]) == theirs[0].collidelist(theirs[1:])


@given(rects, points, points)
def test_a_clipped_line_is_the_part_of_it_that_is_inside(rect, start, end):
    along = np.linspace(start, end, 2001)
    low, high = np.array(rect[:2]), np.add(rect[:2], rect[2:])
    inside = along[((along >= low) & (along <= high)).all(axis=1)]
    ends = FRect(rect).clipline(start, end)
    if len(inside):
        np.testing.assert_allclose(ends, inside[[0, -1]], atol=0.01)
    else:
        assert not ends or ends[0] == pytest.approx(ends[1], abs=0.01)


@given(points.filter(any), points, lengths)
def test_vectors(first, point, length):
    def results(kind):
        a = twin = kind(first)
        yield from (-a, a + point, point - a, length * a, a / length, a == point, bool(kind(point)))
        yield from (a.length(), a.length_squared(), a.normalize())
        yield from (a.rotate(40 * length), a.lerp(point, length / 6))
        yield from (a.move_towards(point, length), kind(length), kind(np.array(point)))
        for name in ("dot", "cross", "distance_to"):
            yield getattr(a, name)(point)
        for change, by in zip(
            ("iadd", "imul", "isub", "itruediv"), (point, length) * 2, strict=True
        ):
            getattr(operator, change)(a, by)
            yield twin.copy()

    for pair in zip(results(Vector2), results(pygame.Vector2), strict=True):
        same(*pair)
