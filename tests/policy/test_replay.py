import torch
from policy.toy import STOP, WAIT, add

from askless.agent.policy.replay import Replay


def filled():
    replay = Replay(5, 2, 3)
    for actions in [(WAIT, STOP), (STOP,), (STOP,), (WAIT, WAIT), (WAIT, WAIT)]:
        add(replay, actions)
    return replay


def test_full_replay_drops_whole_dialogues_oldest_first():
    replay = filled()
    assert [span.dialogue for span in replay.spans] == ["toy-2", "toy-3", "toy-4"]
    assert replay.steps.rewards[replay.places(replay.spans)].tolist() == [1, -1, 10, -1, 10]


def test_successor_is_right_across_the_seam_of_the_ring():
    replay = filled()
    places = replay.sample(200)
    going_on = places[~replay.steps.last[places]]
    assert set(going_on.tolist()) == {4, 1}
    assert set(replay.steps.rewards[replay.following(going_on)].tolist()) == {10}


def test_restored_replay_is_the_same():
    replay, again = filled(), Replay(5, 2, 3)
    again.restore(replay.export())
    assert (again.spans, again.turns, again.dialogues) == (replay.spans, 8, 5)
    assert all(map(torch.equal, again.steps, replay.steps))
