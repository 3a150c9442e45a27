import json
import re
import zipfile

import pytest

from askless.agent.dialogue.acts import Act
from askless.agent.errors import InputError
from askless.agent.language.corpora.sentences import Sentence, read_sentences
from askless.server.experiments.understanding import measure_understanding

EXAMPLES = """
[examples]
"something for the trails" = "inform(type=mountain)"
"I'm skint" = "inform(Price<=400)"
"will I be able to lug it upstairs?" = "request(weight)"
"red tape is a pain" = "null()"
"""


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("I ride trails", "type=mountain"),
        ("not for trails", "type!=mountain"),
        ("a red one, but I am skint", "colour=red, price<=400"),
    ],
)
def test_an_example_teaches_its_words_for_use_in_other_sentences(chat, shop, text, state):
    assert chat(shop(EXAMPLES), text).state == state
    assert chat(shop(""), text).state != state


def test_an_example_teaches_a_question(chat, shop):
    assert "weighs" in chat(shop(EXAMPLES), "Swift 300|easy to lug?").last
    assert "weighs" not in chat(shop(""), "Swift 300|easy to lug?").last


def test_an_example_overrules_the_rules_for_its_own_sentence(chat, shop):
    lines = '[examples]\n"I want to paint the town red" = "null()"'
    assert chat(shop(lines), "i want to paint the town red!").state == ""
    assert chat(shop(""), "i want to paint the town red!").state == "colour=red"


@pytest.mark.parametrize(
    ("meaning", "cause"),
    [
        ("type=mountain", "is written like"),
        ("order(type=mountain)", "only inform"),
        ("inform(wheels=2)", "no public column 'wheels'"),
        ("inform(type=tandem)", "no value 'tandem'"),
        ("inform(type<=road)", "does not hold numbers"),
        ("prefer(type=lowest)", "column of numbers"),
    ],
)
def test_a_bad_example_is_refused_with_its_cause(chat, shop, meaning, cause):
    with pytest.raises(InputError, match=f"'for hills'.*{cause}"):
        chat(shop(f'[examples]\n"for hills" = "{meaning}"'))


def said(text, asked=(), **state):
    acts = tuple(Act("inform", slot, value) for slot, value in state.items())
    return Sentence(text, acts, asked, state)


def test_a_corpus_teaches_words_in_the_catalogue_s_terms(chat, restaurants):
    corpus = [said(f"{start} uptown", Area="NORTH") for start in ("somewhere", "I want to be")]
    assert chat(restaurants, "Thai uptown", corpus).state == "area=north, food=Thai"
    assert chat(restaurants, "Thai uptown").state == "food=Thai"


def test_a_corpus_teaches_what_an_answer_implies(chat, restaurants):
    corpus = [said("you tell me", (Act("request", "area"),), area="dontcare")] * 30
    assert chat(restaurants, "Italian|you tell me", corpus).state == "area=dontcare, food=Italian"
    assert chat(restaurants, "Italian|you tell me").state == "food=Italian"


def test_one_sighting_of_a_verb_teaches_no_value(chat, restaurants):
    assert (
        chat(restaurants, "I crave Thai", [said("I crave it", area="north")]).state == "food=Thai"
    )
    assert (
        chat(restaurants, "uptown", [said("somewhere uptown", area="north")]).state == "area=north"
    )


def test_a_corpus_about_other_things_leaves_the_rules_alone(chat, restaurants):
    corpus = [said("a hotel in the north with four stars", stars="4")] * 30
    assert chat(restaurants, "in the north", corpus).state == "area=north"


def unified(split):
    acts = {"categorical": [{"intent": "inform", "domain": "d", "slot": "area", "value": "east"}]}
    asks = {"binary": [{"intent": "request", "domain": "d", "slot": "area"}]}
    user = {"speaker": "user", "utterance": split, "state": {"d": {"area": "east", "food": ""}}}
    system = {"speaker": "system", "utterance": "Where?", "dialogue_acts": asks}
    return {"data_split": split, "turns": [system, user | {"dialogue_acts": acts}]}


def test_only_the_training_split_of_a_unified_corpus_is_read(tmp_path):
    with zipfile.ZipFile(tmp_path / "data.zip", "w") as archive:
        archive.writestr("data/dialogues.json", json.dumps([unified("train"), unified("test")]))
    assert read_sentences(tmp_path) == [said("train", (Act("request", "area"),), area="east")]


@pytest.mark.parametrize("content", [None, "", "[1]", '[{"dialogue": [{}]}]'])
def test_a_bad_corpus_is_refused_by_name(tmp_path, content):
    if content is not None:
        (tmp_path / "woz_train_en.json").write_text(content)
    with pytest.raises(InputError, match=re.escape(str(tmp_path))):
        read_sentences(tmp_path)


def test_the_experiment_prefers_the_test_split_and_counts_whole_goals(tmp_path):
    def write(split, *turns):
        dialogue = [
            {
                "transcript": text,
                "turn_label": [],
                "system_acts": [],
                "belief_state": [{"act": "inform", "slots": [["area", area]]}],
            }
            for text, area in turns
        ]
        (tmp_path / f"woz_{split}_en.json").write_text(json.dumps([{"dialogue": dialogue}]))

    ontology = {"informable": {"area": ["north", "south"]}, "requestable": ["area", "name"]}
    (tmp_path / "ontology_dstc2_en.json").write_text(json.dumps(ontology))
    write("train", ("north", "north"))
    write("validate", ("north", "north"))
    assert measure_understanding(tmp_path).joint_goal == 1
    write("test", ("north", "north"), ("thanks", "south"))
    result = measure_understanding(tmp_path)
    assert (result.split, result.joint_goal, result.joint_goal_untrained) == ("test", 0.5, 0.5)


def test_woz_goals_are_tracked(shared):
    result = measure_understanding(shared / "data" / "woz2")
    assert result.joint_goal_untrained >= 0.88
    assert result.joint_goal >= 0.92
