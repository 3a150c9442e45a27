import json
from random import Random

import numpy as np
import pytest
import torch
from msgspec.structs import replace
from safetensors.torch import load_file
from scipy.special import ndtr

from askless.agent.dialogue.acts import Act, Hypothesis
from askless.agent.dialogue.core import Choice
from askless.agent.dialogue.episode import Episode, Turn
from askless.agent.errors import InputError
from askless.agent.policy.handcrafted import Handcrafted
from askless.agent.tensors import seeded
from askless.clients.simulated.rollout import simulate
from askless.clients.simulated.task import Task
from askless.reward_model.corpora.episodes import read_episodes
from askless.reward_model.reading.networks import batches
from askless.reward_model.reading.reader import EMBEDDED, GUESS, STATISTICS, Reader
from askless.reward_model.reading.turns import COLUMNS, turn_rows
from askless.server.experiments.pretraining import pretrain_reader
from askless.server.experiments.real_labels import auc

THAI = Act("inform", "food", "thai")
OFFER = (Act("inform", "name", "Lotus"), Act("inform", "food", "Thai"))


def chat(*exchanges):
    turns = (Turn((Hypothesis(said, 1.0),), (), acts) for said, acts in exchanges)
    return Episode("chat", tuple(turns), "goodbye")


def finally_(episode, name):
    return turn_rows(episode)[-1, COLUMNS.index(name)]


def loss(reader, episodes):
    with seeded(0), torch.no_grad():
        parts = batches(list(map(turn_rows, episodes)))
        return sum(len(t) * reader.autoencoder.loss(t).item() for _, t in parts) / len(episodes)


def test_features_do_not_depend_on_what_slots_and_values_are_called(played):
    def renamed(acts):
        return tuple(
            replace(
                act,
                slot=act.slot if act.slot in (None, "name", "type") else f"<{act.slot}>",
                value=act.value if act.value in (None, "none", "dontcare") else f"-{act.value}",
            )
            for act in acts
        )

    for episode, _ in played[:30]:
        turns = tuple(
            Turn(tuple(replace(h, acts=renamed(h.acts)) for h in t.heard), (), renamed(t.acts))
            for t in episode.turns
        )
        np.testing.assert_array_equal(turn_rows(episode), turn_rows(replace(episode, turns=turns)))


def test_an_offer_against_the_wish_is_contradicted_and_one_silent_about_it_is_unstated():
    other = (OFFER[0], Act("inform", "food", "Greek"))
    found = [
        [finally_(chat(((THAI,), offer)), name) for name in ("contradicted", "unstated")]
        for offer in (OFFER, other, OFFER[:1])
    ]
    assert found == [[0, 0], [1, 0], [0, 1]]


def test_a_question_is_untold_until_answered_and_again_once_another_item_is_offered():
    ask, phone = (Act("request", "phone"),), (OFFER[0], Act("inform", "phone", "1"))
    exchanges = [((THAI,), OFFER), (ask, (Act("reqmore"),)), (ask, phone)]
    exchanges.append(((Act("reqalts"),), (Act("inform", "name", "Orchid"),)))
    assert turn_rows(chat(*exchanges))[:, COLUMNS.index("untold")].tolist() == [0, 1, 0, 1]


def test_constraints_carried_over_count_as_wishes():
    episode = chat(((Act("hello"),), OFFER[:1]))
    assert finally_(episode, "unstated") == 0
    assert finally_(replace(episode, carried=(THAI,)), "unstated") == 1


def test_a_dialogue_reads_the_same_alone_and_in_a_batch(played):
    reader, episodes = Reader.pretrained(), [episode for episode, _ in played[:20]]
    alone = np.concatenate([reader.read([episode]) for episode in episodes])
    np.testing.assert_allclose(reader.read(episodes), alone, atol=1e-4)


def test_the_shipped_weights_tell_success_and_rebuild_turns(played):
    episodes, truths = zip(*played, strict=True)
    with seeded(0):
        reader, untrained = Reader.pretrained(), Reader()
    assert auc(np.array(truths), reader.read(episodes)[:, GUESS]) > 0.9
    assert loss(reader, episodes) < 0.4 * loss(untrained, episodes)


def test_the_guess_is_not_fooled_by_a_policy_that_hangs_up_after_its_offer(restaurants):
    class Hasty:
        def choose(self, dialogues, rng):
            pairs = zip(dialogues, Handcrafted().choose(dialogues, rng), strict=True)
            return [Choice(d.actions.get("bye")) if d.last_offer else c for d, c in pairs]

    met = simulate(Task(restaurants, 4), Hasty(), 200, Random(0))
    guessed = ndtr(Reader.pretrained().read([each.dialogue.episode("") for each in met])[:, GUESS])
    assert guessed.mean() == pytest.approx(np.mean([e.user.succeeded() for e in met]), abs=0.1)


def test_pretraining_writes_weights_that_load_and_beat_the_base_rate(tmp_path):
    found = pretrain_reader(tmp_path / "new" / "weights.safetensors", 1200, seed=1)
    Reader.restored(load_file(tmp_path / "new" / "weights.safetensors"))
    assert found["brier"] < found["success"] * (1 - found["success"])


def test_a_corpus_retrains_the_autoencoder(shared, new_model):
    corpus = read_episodes(shared / "data" / "camrest676")
    assert len(corpus) == 406
    retrained = new_model(corpus=corpus[:300]).judge().reader
    assert loss(retrained, corpus[300:]) < 0.7 * loss(Reader.pretrained(), corpus[300:])


def test_a_unified_dialogue_keeps_talking_about_the_item_last_named(tmp_path):
    def turn(speaker, intent, slot, value=""):
        acts = {"binary": [{"intent": intent, "slot": slot, "value": value}]}
        return {"speaker": speaker, "utterance": "", "dialogue_acts": acts}

    turns = [turn("user", "inform", "food", "thai"), turn("system", "inform", "name", "Lotus")]
    turns += [turn("user", "request", "phone"), turn("system", "inform", "phone", "1")]
    dialogues = [{"data_split": split, "turns": turns} for split in ("train", "test")]
    (tmp_path / "dialogues.json").write_text(json.dumps(dialogues))
    [episode] = read_episodes(tmp_path)
    assert episode.turns[1].acts == (OFFER[0], Act("inform", "phone", "1"))


def test_a_folder_that_holds_no_corpus_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match="not a corpus"):
        read_episodes(tmp_path)


@torch.no_grad()
def test_a_padded_batch_reads_as_the_networks_read_each_dialogue_alone(played):
    reader, episodes = Reader.pretrained(), [episode for episode, _ in played[:30]]
    assert len({len(episode.turns) for episode in episodes}) > 2
    for episode, point in zip(episodes, torch.from_numpy(reader.read(episodes)), strict=True):
        turns = torch.from_numpy(turn_rows(episode))[None]
        embedded = (reader.autoencoder.embed(turns)[0] - reader.usual_embedding) / reader.spread
        logit = reader.calibration(reader.rnn(turns, point[None, STATISTICS]).mean(1))

        assert torch.allclose(point[EMBEDDED], embedded, atol=1e-4)
        assert ndtr(point[GUESS].item()) == pytest.approx(logit.sigmoid().item(), abs=1e-4)
        assert point.numpy() == pytest.approx(reader.read([episode])[0], abs=2e-3)
