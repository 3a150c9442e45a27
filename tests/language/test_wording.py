from random import Random

import pytest

from askless.agent.dialogue.benchmark import BenchmarkDialogue
from askless.agent.dialogue.episode import Pick, Turn
from askless.agent.domain.load import load_domain
from askless.agent.errors import InputError
from askless.agent.language.english.grammar import with_article
from askless.agent.language.speech import Speech
from askless.agent.language.understanding import Understanding

WORDING = """
[wording]
greeting = "Welcome to the shop!"
goodbye = "Ride safely."
[columns.Model]
role = "name"
[columns.Type.wording]
ask = "Where do you ride?"
describe = "{noun} for {value} riding"
answer = "{name} is built for {value} riding"
[columns.Colour]
[columns.Electric.wording]
yes = "has a motor"
no = "doesn't have a motor"
"""


@pytest.mark.parametrize(
    ("turns", "words"),
    [
        ("", "Welcome to the shop!"),
        ("red", "Where do you ride"),
        ("an electric road bike", "with a motor for road riding"),
        ("what type is the Swift 300", "Swift 300 is built for road riding."),
        ("bye", "Ride safely."),
    ],
)
def test_a_domain_file_sets_the_wording(chat, shop, turns, words):
    assert words in chat(shop(WORDING), turns).last


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("goodbye", "farewell", "unknown key 'farewell'; use greeting"),
        ("{name} is", "{name.__class__} is", "'answer' takes {value} and {name}"),
        ("{noun} for", "for", "must begin or end with {noun}"),
        ("for {value} riding", "for riding", "must hold {value}"),
        ("shop!", "shop {", "unbalanced braces"),
    ],
)
def test_bad_wording_is_refused_with_its_cause(shop, old, new, cause):
    with pytest.raises(InputError, match=cause):
        Speech(shop(WORDING.replace(old, new)))


@pytest.mark.parametrize(
    "phrase", ["an Italian", "a European", "an hour", "a unique", "an XL", "an 8 GB", "a Large"]
)
def test_articles_follow_the_sound(phrase):
    assert with_article(phrase.partition(" ")[2]) == phrase


@pytest.mark.parametrize("name", ["CamRestaurants", "SFRestaurants", "Laptops11"])
def test_a_benchmark_dialogue_hears_text_and_has_words_for_every_action(shared, name):
    domain = load_domain(str(shared / "data" / "pydial" / f"{name}-rules.json"))
    understanding, speech, rng = Understanding(domain), Speech(domain), Random(0)
    dialogue = BenchmarkDialogue(domain)
    dialogue.hear(understanding.hear("something pricey please", dialogue))
    assert dialogue.accepted == {"pricerange": "expensive"}
    for action in dialogue.actions.all:
        acts = dialogue.realise(action, rng)
        dialogue.record(Turn(dialogue.heard, (Pick(action, 1.0, "test"),), acts))
        reply = speech.say(acts, dialogue)
        assert reply[-1] in ".?!"
        assert not any(word in reply for word in ("dontcare", "None", "not available")), reply
        speech.card(dialogue)
        replies = speech.suggestions(dialogue) or ["the cheapest, not the first one"]
        dialogue.hear(understanding.hear(rng.choice(replies), dialogue))
