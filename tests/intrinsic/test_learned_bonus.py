import numpy as np
import pytest
import torch

from askless.agent.dialogue.actions import GENERAL_KINDS, SLOT_KINDS
from askless.agent.domain.load import load_domain
from askless.agent.policy.features.shared import GENERAL_FEATURES, SLOT_FEATURES
from askless.agent.policy.replay import Replay
from askless.agent.tensors import seeded
from askless.clients.simulated.task import Task
from askless.reward_model.intrinsic.bonus import learned_bonus
from askless.reward_model.intrinsic.candidates import View, candidates
from askless.server.experiments.intrinsic.dialogue_cohort import KNOBS, DialogueCohort
from askless.server.learning.practice import assess, practise_until, summarise
from askless.server.learning.trainer import Trainer
from askless.server.settings import Settings

KINDS = (*SLOT_KINDS, *GENERAL_KINDS)


@pytest.fixture(scope="module")
def unseen():
    return Task(load_domain("cottages"), env=2)


def trained(task, dialogues, exploration="learned", **chosen):
    settings = Settings(exploration=exploration, reward="true", shaping="none", **chosen)
    trainer = Trainer(task, settings)
    practise_until(trainer, dialogues)
    return trainer


def test_shipped_reward_speeds_up_learning_for_a_learner_that_it_never_met():
    task = Task(load_domain("laptops"), env=4)
    learned, plain = (
        summarise(assess(task, trained(task, 12, name).brain.policy(), 60, 0))["success"]
        for name in ("learned", "none")
    )
    assert learned > plain + 0.3


@pytest.mark.parametrize("policy", ["shared-dqn", "dqn", "gp-sarsa"])
def test_no_turn_is_paid_for_and_some_action_always_goes_unpenalised(unseen, policy):
    trainer = trained(unseen, 1, policy=policy)
    steps, encoder = trainer.replay.steps, trainer.brain.encoder
    assert not steps.bonus.any()
    assert (steps.rewards <= steps.extrinsic).all()
    penalties, actions = [], steps.masks.shape[1]
    for action in steps.masks[0].nonzero()[:, 0].tolist():
        replay = Replay(1, encoder.size, actions)
        span, _ = replay.add("", steps.states[:1].numpy(), steps.masks[:1].numpy(), [action], [1])
        penalties.append(float(learned_bonus(encoder, actions).assess(replay, [span])[1]))
    assert min(penalties) == 0 < max(penalties)


def test_penalty_fades_to_nothing(unseen):
    trainer = trained(unseen, 1)
    replay = trainer.replay
    assert trainer.bonus.assess(replay, replay.spans)[1].any()
    replay.dialogues = 300
    assert not trainer.bonus.assess(replay, replay.spans)[1].any()


def test_restored_bonus_remembers_its_lifetime(unseen):
    trainer = trained(unseen, 3)
    replay, actions = trainer.replay, trainer.replay.steps.masks.shape[1]
    twin, newborn = (learned_bonus(trainer.brain.encoder, actions) for _ in range(2))
    twin.restore(trainer.bonus.export())
    ours, restored, blank = (
        b.assess(replay, replay.spans)[1] for b in (trainer.bonus, twin, newborn)
    )
    assert torch.equal(ours, restored)
    assert not torch.allclose(ours, blank)


@pytest.mark.parametrize("view", View)
def test_rows_show_each_action_its_own_kind_and_slot_and_no_more_than_the_view(unseen, view):
    options, slots = unseen.dialogue().actions.all, unseen.domain.searchable
    state = np.r_[-np.ones(GENERAL_FEATURES), np.arange(1, len(slots) + 1).repeat(SLOT_FEATURES)]
    masks, uses = np.ones((1, len(options)), dtype=bool), np.zeros(len(options), dtype=np.float32)
    rows, _, taken = candidates(state[None], masks, np.array([4]), uses, view)
    assert taken.tolist() == uses.tolist() == [at == 4 for at in range(len(options))]
    for row, option in zip(rows.tolist(), options, strict=True):
        slot = slots.index(option.slot) + 1 if option.slot else 0
        kind = [each == option.kind for each in KINDS]
        whole = [*kind, *[-1] * GENERAL_FEATURES, *[slot] * SLOT_FEATURES]
        assert row[View.USAGE : view] == whole[: view - View.USAGE]
        assert not any(row[view:])


def test_meta_training_learners_follow_the_reward_and_know_their_own_chances(restaurants, unseen):
    wanted = View.USAGE + KINDS.index("request")
    with seeded(0):
        cohort, shares = DialogueCohort([Task(restaurants, 4), unseen], 3), []
        for _ in range(3):
            played = cohort.play()
            picks = [[turn.picks[0] for turn in each.dialogue.turns] for each in cohort.met]
            recorded = [sum(np.log(pick.probability) for pick in life) for life in picks]
            assert played.log_chances.tolist() == pytest.approx(recorded, abs=1e-3)
            shares.append(np.mean([p.action.kind == "request" for life in picks for p in life]))
            cohort.learn(2 * played.steps[:, wanted], KNOBS)
    assert shares[0] < 0.5 < 0.9 < shares[-1]
