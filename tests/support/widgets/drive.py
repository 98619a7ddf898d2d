"""Use a widget as a person would, without a browser."""

import ipywidgets as w


def controls(widget, kind=w.Widget):
    """The visible controls inside a widget."""
    if widget.layout.display == "none":
        return []
    found = [c for child in getattr(widget, "children", ()) for c in controls(child, kind)]
    return [widget] * isinstance(widget, kind) + found


def control(widget, description):
    return next(c for c in controls(widget) if getattr(c, "description", None) == description)


def click(widget, *descriptions):
    for description in descriptions:
        control(widget, description).click()


def names(widget):
    """What a screen reader calls each thing in the picture that can be clicked."""
    return [target.name for target in widget.picture.targets]


def named(widget, words):
    """The name of the one thing in the picture that has these words in it."""
    [name] = [name for name in names(widget) if words in name]
    return name


def tap(widget, *wanted, cell=()):
    """Click these things in the picture, in turn, by name. A grid takes a (column, row)."""
    for name in wanted:
        keys = [target.key for target in widget.picture.targets if target.name == name]
        assert keys, f"{name!r} is not among {names(widget)}"
        widget.view._handle_custom_msg({"key": keys[0], "cell": cell}, [])


def type_into(widget, description, text):
    """Type over a slider's number or into an answer box, and press Enter."""
    [key] = control(widget, description)._dom_classes
    widget.view._handle_custom_msg({"key": key, "typed": text}, [])


def assert_legible(picture):
    """No text is cut off by the picture's edge, smaller than 14 pixels, or on top of other text."""
    labels = [label for label in picture.labels if label.text.strip()]
    assert labels, picture
    keys = [target.key for target in picture.targets]
    assert len(set(keys)) == len(keys) and all(target.name for target in picture.targets), picture
    for k, a in enumerate(labels):
        inside = (
            a.left >= 0 and a.top >= 0 and a.right <= picture.width and a.bottom <= picture.height
        )
        assert inside and a.bottom - a.top > 13.9, (picture, a)
        for b in labels[:k]:
            across = min(a.right, b.right) - max(a.left, b.left)
            down = min(a.bottom, b.bottom) - max(a.top, b.top)
            assert across < 0.5 or down < 0.5, (picture, a, b)
