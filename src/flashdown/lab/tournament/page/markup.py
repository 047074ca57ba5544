"""Builds HTML and SVG as a tree, so that no text can be read as markup."""

from xml.etree.ElementTree import Element


def tag(name: str, /, *children: Element | str, **attributes: object) -> Element:
    """An attribute's name is spelled as in Python: `class_`, `aria_label`."""
    element = Element(name, {key.strip("_").replace("_", "-"): str(each) for key, each in attributes.items()})
    for child in children:
        if not isinstance(child, str):
            element.append(child)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + child
        else:
            element.text = (element.text or "") + child
    return element
