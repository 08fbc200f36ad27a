import json

from tests.pins.record import PINS, has_moved, measure, revisions

RECORD = "Then run: python -m tests.pins.record"


def test_no_prediction_moves_without_a_new_revision():
    pins, found = json.loads(PINS.read_text()), measure()
    unpinned = [name for name in found if name not in pins or revisions(pins[name]) != revisions(found[name])]
    assert not unpinned, f"These are new, or have a new revision. {RECORD}"
    # Under another version of a library, stored results are stale already.
    moved = [name for name in found if pins[name]["code"] == found[name]["code"] and has_moved(pins[name], found[name])]
    assert not moved, f"Raise the revision of these, or PROTOCOL if it is all of them. {RECORD}"
