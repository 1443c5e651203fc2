"""The editor's draft as bytes: a town file whose goal need not make sense yet."""

from dataclasses import replace
from typing import cast

import msgspec
import numpy as np
from msgspec import Struct, field

from game.engine.tasks import Task
from game.files.readers import json_text
from game.files.readers.options import reading
from game.files.town_file import encoding_town, reading_town
from game.rules.goals.cut import CutTheBill
from game.rules.goals.kinds import AnyGoal
from game.rules.tools import Tool
from game.rules.town_editor import Draft


class _Unchecked(Struct, omit_defaults=True):
    """The keys that are kept from the town's reader, which would refuse a half-made level."""

    goal: AnyGoal = field(default_factory=CutTheBill)
    tools: frozenset[Tool] = frozenset()
    later_tools: frozenset[Tool] = frozenset()
    empty: bool = False  # the one house is there only because a town file needs one


def encoding_draft(draft: Draft) -> Task[bytes]:
    empty = not len(draft.houses)
    rest = _Unchecked(cast(AnyGoal, draft.goal), draft.tools, draft.later_tools, empty)
    bare = replace(draft, goal=CutTheBill(), tools=frozenset(), later_tools=frozenset())
    if empty:
        bare = bare.add_houses(bare.plan.trucks[:1], 1)
    town = yield from encoding_town(bare.level())
    keys = msgspec.json.encode(rest)[1:-1]
    return b"{%b,%b" % (keys, town[1:]) if keys else town


def decoding_draft(data: bytes) -> Task[Draft]:
    with reading("The draft"):
        members = json_text.members(data)
        keys = {key: members.pop(key) for key in _Unchecked.__struct_fields__ if key in members}
        rest = json_text.head(keys, "houses", _Unchecked)
        draft = Draft.of((yield from reading_town(members, "My town")))
    if rest.empty:
        draft = draft.erase_houses(np.array([0]))
    return replace(draft.with_goal(rest.goal), tools=rest.tools, later_tools=rest.later_tools)
