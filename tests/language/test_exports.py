# ruff: noqa: E501
"""Catalogues as shops export them, and what their customers type. All are fictional."""

import pytest

from askless.agent.domain.catalogue import read_catalogue
from askless.agent.domain.domain_file import DomainFile
from askless.agent.domain.load import load_domain
from askless.agent.domain.template import domain_file_text

EXPORTS = {
    "shoes": """SKU,Title,Gender,Category,Sizes Available (UK),RRP,Sale Price,Avg. Rating,Qty On Hand
        SH-1001,Nimbus Stride,Women's,Boots,"4, 6, 9",£90,£80,4.5/5,3
        SH-1002,Rowan Trek,Men's,Boots,"8, 9",£70,£60,3.9/5,0
        SH-1003,Tansy Step,Women's,Sandals,"4, 6",£40,£30,4.8/5,7
        SH-1004,Onyx Step,Men's,Trainers,"6, 8",£55,£45,4/5,2""",
    "cars": """model,fuel_type,year,prev_owners,price_gbp
        Brio,PETROL,2015,1,4000
        Brio,DIESEL,2019,2,9000
        Brio,PETROL,2022,3,14000
        Vento,DIESEL,2016,2,5000
        Vento,PETROL,2020,1,11000
        Vento,DIESEL,2023,1,16000""",
    "classes": """Class,Day,Start Time,Duration (mins),Instructor,Fee
        Dawn Flow,Thursday,07:00,30,Priya,Free
        Core Burn,Monday,18:00,60,Marta,£5
        Long Haul,Tuesday,19:30,90,Marta,£8
        Noon Spin,Thursday,12:15,45,Priya,£5""",
    "dogs": """Name,Sex,Age (years),Good with kids
        Bella,F,1,Yes
        Rocky,M,4,Unknown
        Daisy,F,9,No
        Alfie,M,2,Yes""",
    "lettings": """Address,Property Type,Beds,Baths,Deposit,Rent (pcm),Floor Area (sq ft),Furnished
        1 Quill Road,Flat,1,1,£900,£800,450,Furnished
        2 Gale Street,Detached House,3,2,£1700,£1500,1200,Unfurnished
        3 Moss Lane,Flat,2,1,£1100,£950,700,Furnished""",
    "games": """Title,Min Players,Max Players,Age
        Dune Quest,2,4,8+
        Ember Wars,3,8,12+
        Fable Quest,1,6,6+""",
    "tees": """SKU,Name,Colour,Fit,Size,Price,Tags
        tee-1,Harbour Tee,red,slim,S,£9,"cotton, summer"
        tee-2,Harbour Tee,red,loose,M,£9,cotton
        tee-3,Harbour Tee,blue,slim,L,£11,"cotton, summer"
        belt,Belt,brown,slim,M,£25,leather""",
    "caps": """Name,Colour,Categories,Sale price,Regular price
        Tarn Cap Classic,blue,Hats,,£20
        Tarn Cap Sport,red,Hats,£18,£20
        Fell Belt,brown,Belts,,£9""",
    "sweets": """Sweet,Type,Price
        Fudge,soft,£1.20
        Mint,hard,80p
        Gum,soft,45p""",
    "menu": """Dish,Course,Allergens
        Amber Bowl,Dessert,"nuts, milk"
        Birch Plate,Main,"milk, eggs"
        Cinder Bowl,Starter,
        Dune Plate,Main,nuts
        Ember Plate,Dessert,none
        Gale Bowl,Main,eggs""",
}


@pytest.fixture
def export(tmp_path):
    def load(name):
        if name not in EXPORTS:
            return name
        lines = map(str.strip, EXPORTS[name].splitlines())
        (tmp_path / f"{name}.csv").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
        return load_domain(str(tmp_path / f"{name}.csv"))

    return load


WISHES = {
    "free of something excludes it": ("menu", "nut free dessert", "allergens!=nuts, course=Dessert"),
    "an allergy excludes": ("menu", "I have a nut or egg allergy", "allergens!=eggs, allergens!=nuts"),
    "free of a flag is no": ("cottages", "a pet free cottage", "dog_friendly=no, type=cottage"),
    "free of charge excludes nothing": ("cottages", "is the wifi free", "features=wifi"),
    "approval is no degree": ("restaurants", "cheap price range would be great", "pricerange=cheap"),
    "a good price is a low one": ("shoes", "a good price", "sale_price<=45"),
    "money is the price paid": ("shoes", "under £50", "sale_price<=50"),
    "rent comes before the deposit": ("lettings", "under 1000", "rent<=1000"),
    "scores are numbers": ("shoes", "4.5/5 or better", "avg_rating>=4.5"),
    "a recurring name is a kind": ("cars", "a brio under 10k|petrol", "fuel_type=PETROL, model=Brio, price_gbp<=10000"),
    "or older is a bound": ("cars", "2019 or older", "year<=2019"),
    "unknown leaves a column yes or no": ("dogs", "good with kids", "good_with_kids=yes"),
    "initials are spelt out": ("dogs", "a female", "sex=F"),
    "shortened words": ("classes", "tues or thurs", "day=Thursday, day=Tuesday"),
    "an hour is an amount": ("classes", "under half an hour", "duration<=30"),
    "free is a price": ("classes", "free classes", "fee<=0"),
    "short headings": ("lettings", "a house with 3 bedrooms and 2 bathrooms", "baths=2, beds=3, property_type=Detached House"),
    "a party fits between limits": ("games", "we are a group of 5", "max_players>=5, min_players<=5"),
    "an age meets a minimum": ("games", "for my 9 year old", "age<=9"),
    "a value spelt as its column": ("lettings", "furnished", "furnished=Furnished"),
    "a column spelt as its value": ("lettings", "I don't care about furnished", "furnished=dontcare"),
    "a limit named in full is exact": ("games", "max players 6", "max_players=6"),
    "pence": ("sweets", "under 50p", "price<=0.5"),
    "no pence among pounds": ("classes", "thursday at 7 p.m.", "day=Thursday"),
    "a dot before thousands": ("lettings", "under £1.000", "rent<=1000"),
    "three decimals of something else": ("laptops", "weight under 1.250", "weight<=1.25"),
    "a dot before three decimals": ("sweets", "under £1.150", "price<=1.15"),
    "the sea": ("cottages", "near the sea", "setting=coast"),
}  # fmt: skip
REPLIES = {
    "half of two is no yes": ("cottages", "does Cobweb Mooring have wifi and a sauna?", "Cobweb Mooring has wifi, but isn't listed with a sauna."),
    "only what was asked": ("cottages", "does Cobweb Mooring have wifi and parking?", "Yes. Cobweb Mooring has wifi and parking."),
    "an unknown cell is no assurance": ("menu", "a starter without nuts", "no details of the allergens for Cinder Bowl"),
    "none is no thing": ("menu", "allergens of Ember Plate?", "has no allergens"),
    "an exclusion that cannot be met": ("menu", "a main, no dairy", "can't search for “no dairy”"),
    "an allergy that cannot be met": ("menu", "I'm lactose intolerant", "can't search for “lactose intolerant”"),
    "a party that cannot be met": ("cottages", "family of 5 with a dog", "can't search for “family of 5”"),
    "people who cannot be counted": ("cottages", "a cabin for 4 people", "can't search for “4 people”"),
    "an extra that cannot be met": ("restaurants", "Italian with vegan options", "can't search for “vegan”"),
    "an adjective that cannot be met": ("restaurants", "a romantic Italian", "can't search for “romantic”"),
    "a place of plain words": ("restaurants", "Thai in the old town", "nothing listed for “old town”"),
    "a size that is lacking": ("shoes", "size 13 boots", "nothing listed for “13”. The choices for boots are 4, 6, 8 and 9."),
    "an offer gives the price paid": ("shoes", "women's boots", "a pair of women's boots in size 4, 6 and 9 for £80."),
    "a code names its item": ("shoes", "do you have SH-1003", "Tansy Step is"),
    "any asks for a count": ("shoes", "Tansy Step|any in stock?", "Tansy Step is in stock (7 left)"),
    "how many asks about the item": ("cars", "the cheapest|how many owners", "has 1 previous owner."),
    "days are in order": ("classes", "what days are there?", "Monday, Tuesday and Thursday"),
    "who": ("classes", "Core Burn|who teaches it", "is with Marta."),
    "when": ("classes", "Core Burn|what time", "is 18:00."),
    "she is the item": ("dogs", "Daisy|is she ok with kids", "No. Daisy isn't good with kids."),
    "an unknown flag": ("dogs", "is Rocky good with kids", "I don't know whether Rocky is good with kids."),
    "one of a unit is singular": ("dogs", "how old is Bella", "aged 1 year."),
    "a value picks the variant": ("tees", "a Harbour Tee in size L", "Harbour Tee (blue)"),
    "a name outranks its own code": ("tees", "how much is the belt?", "Belt costs £25."),
    "a value picks among like names": ("caps", "a red tarn cap", "Tarn Cap Sport is"),
    "one price, and a plural heading": ("caps", "belts", "listed under belts for £9."),
    "tags": ("tees", "Belt|what are its tags?", "Belt is tagged leather."),
    "a unit of two words": ("lettings", "3 Moss Lane|how big is it", "700 sq ft"),
}  # fmt: skip


@pytest.mark.parametrize(("catalogue", "turns", "state"), WISHES.values(), ids=WISHES)
def test_wishes_are_believed(chat, export, catalogue, turns, state):
    assert chat(export(catalogue), turns).state == state


@pytest.mark.parametrize(("catalogue", "turns", "words"), REPLIES.values(), ids=REPLIES)
def test_replies_are_true_and_complete(chat, export, catalogue, turns, words):
    assert words in chat(export(catalogue), turns).last


@pytest.mark.parametrize("name", EXPORTS)
def test_a_written_domain_file_gives_the_same_domain(export, tmp_path, name):
    inferred, said = export(name), DomainFile(str(tmp_path / f"{name}.csv"))
    (tmp_path / "shop.toml").write_text(domain_file_text(read_catalogue(said), said), "utf-8")
    written = load_domain(str(tmp_path / "shop.toml"))
    assert (written.slots, written.searchable) == (inferred.slots, inferred.searchable)


def test_ones_and_zeros_of_a_pydial_domain_are_spoken_as_yes_and_no(chat, shared):
    hotels = load_domain(str(shared / "data" / "pydial" / "CamHotels-rules.json"))
    talk = chat(hotels, "a hotel without parking")
    assert talk.state == "hasparking=0, kind=hotel"
    assert talk.last.endswith("without parking.")
    assert talk.reply("is there parking?").startswith("No. ")
