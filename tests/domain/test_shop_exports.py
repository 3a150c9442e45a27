import pytest

from askless.agent.domain.price import price_slot
from askless.agent.errors import InputError

VARIANTS = """\
Handle,Title,Body (HTML),Type,Size,Price,Barcode,Image Src,Status
tee,Harbour Tee,<p>Soft <b>cotton</b>.</p><p>Wash &amp; go.</p>,Top,S,22,501,a.jpg,active
tee,,,,M,24,,b.jpg,
tee,,,,,,,c.jpg,
cap,Tarn Cap,Fits heads < 60 cm,Hat,M,15,,d.jpg,active
coat,Storm Coat,<p>Out in May.</p>,Coat,M,140,,e.jpg,draft
coat,,,,L,150,,,
"""


def cells(reading, slot):
    return [reading.domain.cell(row, slot) for row in range(reading.domain.size)]


def test_variants_share_what_only_their_products_first_row_gives(read):
    reading = read(VARIANTS)
    assert cells(reading, "name") == ["Harbour Tee (S)", "Harbour Tee (M)", "Tarn Cap"]
    assert cells(reading, "type") == ["Top", "Top", "Hat"]
    assert cells(reading, "price") == ["22", "24", "15"]
    assert cells(reading, "barcode") == ["501", "", ""]
    assert [note.partition(": row ")[2] for note in reading.notes[:3]] == ["3, 7.", "4.", "6, 7."]


def test_many_blank_names_are_variants_and_a_few_are_not(read):
    rows = "name,size\nComet,S\n,M\n,L\n"
    assert cells(read(rows), "name") == ["Comet (S)", "Comet (M)", "Comet (L)"]
    longer = read(rows + "".join(f"Bike {at},S\n" for at in range(30)))
    assert cells(longer, "name")[:2] == ["Comet", "unnamed bike (M)"]


def test_a_description_in_html_is_read_as_its_text(read):
    assert cells(read(VARIANTS), "body_html")[1:] == [
        "Soft cotton. Wash & go.",
        "Fits heads < 60 cm",
    ]


@pytest.mark.parametrize(
    ("heading", "on", "off", "left"),
    [
        ("Status", "active", "Archived", 2),
        ("Status", "", "Discontinued", 2),
        ("Published", "1", "-1", 2),
        ("Published", "1.0", "-1.0", 2),
        ("Published", "TRUE", "FALSE", 2),
        ("Archived", "N", "Y", 2),
        ("Status", "new", "used", 3),
        ("Published", "1999", "0", 3),
        ("Draft", "no", "yes", 3),
        ("In stock", "yes", "no", 3),
    ],
)
def test_only_rows_that_are_marked_as_not_on_sale_are_left_out(read, heading, on, off, left):
    rows = f"name,price,{heading}\nComet,9,{on}\nDrift,8,{on}\nEmber,7,{off}\n"
    assert cells(read(rows), "name") == ["Comet", "Drift", "Ember"][:left]


def test_a_catalogue_of_nothing_but_drafts_is_refused_by_its_column(read):
    with pytest.raises(InputError, match="'Status' marks every item as not on sale"):
        read("name,price,Status\nComet,9,draft\nDrift,8,draft\n")


@pytest.mark.parametrize("full", ["Regular price", "Price (£)"])
def test_an_item_costs_its_sale_price_or_else_its_full_price(read, full):
    reading = read(f"name,{full},Sale price\nComet,£90,\nDrift,£80,£60\nEmber,£70,0.00\n")
    assert cells(reading, price_slot(reading.domain)) == ["£90", "£60", "£70"]


def test_a_private_price_never_stands_in_for_a_sale_price(read):
    rows = "name,Price,Sale price\nComet,90,\nDrift,80,60\n"
    reading = read(rows, toml='columns.Price.role = "private"')
    assert cells(reading, "sale_price") == ["", "60"]


def test_options_become_columns_whichever_pair_holds_them(read):
    reading = read(
        "Title,Type,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant Price\n"
        "Harbour Tee,Top,Size,S,Colour,Navy,22\n"
        ",,,M,,White,24\n"
        "Tarn Cap,Hat,colour,Navy,Type,Flat,15\n"
        "Fell Bag,Bag,Title,Default Title,,,30\n"
    )
    assert cells(reading, "size") == ["S", "M", "", ""]
    assert cells(reading, "colour") == ["Navy", "White", "Navy", ""]
    assert cells(reading, "type_option") == ["", "", "Flat", ""]
    labels = {slot.label for slot in reading.domain.slots.values()}
    assert labels == {"name", "type", "size", "colour", "type option", "price"}


def test_a_private_option_is_withheld_and_too_many_are_refused(read):
    top = "Name,Price,Attribute 1 name,Attribute 1 value(s)\n"
    assert "Supplier" in read(top + "Tee,9,Supplier,Northfold\nCap,5,Size,M\n").withheld
    with pytest.raises(InputError, match="500 columns"):
        read(top + "".join(f"Tee {at},{at},Part {at},x\n" for at in range(600)))


def test_variations_stand_in_for_their_parent_and_are_drafts_if_it_is(read):
    reading = read(
        "ID,Type,SKU,Name,Published,Price,Categories,Parent,Attribute 1 name,Attribute 1 value(s)\n"
        '10,variable,tee,Tee,1,,Tops,,Colour,"Blue, Red"\n'
        "11,variation,,Tee - Blue,1,20,,tee,Colour,Blue\n"
        "12,variation,,Tee - Red,1,18,,id:10,Colour,Red\n"
        "13,simple,cap,Cap,1,16,Hats,,,\n"
        "14,variable,coat,Coat,-1,,Coats,,Colour,Red\n"
        "15,variation,,Coat - Red,1,99,,coat,Colour,Red\n"
    )
    assert cells(reading, "name") == ["Tee - Blue", "Tee - Red", "Cap"]
    assert cells(reading, "categories") == ["Tops", "Tops", "Hats"]
    assert cells(reading, "colour") == ["Blue", "Red", ""]
    assert "type" not in reading.domain.slots


def test_a_parent_column_elsewhere_removes_nothing(read):
    reading = read("SKU,Name,Type,Parent\nb1,Comet,bike,\nb2,Comet rack,part,b1\n")
    assert cells(reading, "name") == ["Comet", "Comet rack"]
