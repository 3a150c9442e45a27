import torch
from hypothesis import given
from hypothesis import strategies as st

from askless.agent.policy.returns import advantages, discounted_returns, retrace

numbers = st.floats(-5, 5, width=32)
turns = st.lists(st.tuples(numbers, numbers, st.booleans()), min_size=1, max_size=12)


def columns(rows):
    rewards, values, last = map(torch.tensor, zip(*rows, strict=True))
    last[-1] = True
    return rewards, values, last


def test_returns_stop_at_the_end_of_each_dialogue():
    rewards = torch.tensor([-1.0, 19.0, -1.0, -1.0])
    last = torch.tensor([False, True, False, True])
    assert discounted_returns(rewards, last, 0.5).tolist() == [8.5, 19, -1.5, -1]


@given(turns)
def test_advantage_with_a_full_trace_is_the_return_less_the_value(rows):
    rewards, values, last = columns(rows)
    expected = discounted_returns(rewards, last, 0.9) - values
    assert torch.allclose(advantages(rewards, values, last, 0.9, 1.0), expected, atol=1e-4)


@given(turns)
def test_retrace_is_the_return_on_policy_and_one_step_when_traces_are_cut(rows):
    rewards, values, last = columns(rows)
    for rho in (1.0, 7.0):
        targets = retrace(rewards, values, values, torch.full_like(values, rho), last, 0.9)
        assert torch.allclose(targets, discounted_returns(rewards, last, 0.9), atol=1e-4)
    cut = retrace(rewards, values + 3, values, torch.zeros_like(values), last, 0.9)
    assert torch.allclose(cut, rewards + 0.9 * values.roll(-1) * ~last, atol=1e-4)
