import pytest

from askless.agent.domain.load import read_source


@pytest.fixture
def read(tmp_path):
    """Write a catalogue, and a domain file for it if one is given, and read it."""

    def read(content, name="bikes.csv", toml=None):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        if toml is not None:
            path = tmp_path / "shop.toml"
            path.write_text(f'catalogue = "{name}"\n{toml}', encoding="utf-8")
        return read_source(str(path))

    return read


@pytest.fixture
def column(read):
    """Read the cells as one column of a small catalogue, and return its slot and column."""

    def column(heading, cells, separator=",", toml=None):
        rows = [("name", "type", heading)]
        rows += [(f"Bike {at}", ("road", "city")[at % 2], cell) for at, cell in enumerate(cells)]
        text = "\n".join(separator.join(f'"{cell}"' for cell in row) for row in rows)
        domain = read(text, toml=toml).domain
        slot = domain.slots[domain.requestable[-1]]
        return slot, domain.columns[slot.name]

    return column
