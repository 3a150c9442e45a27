import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from stable_baselines3 import PPO
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.monitor import Monitor

from askless.agent.errors import InputError
from askless.clients.environment import DialogueEnv


@pytest.mark.parametrize("features", ["flat", "shared"])
@pytest.mark.parametrize("env", [None, 1, 4, 6])
def test_environment_keeps_gymnasiums_contract(env, features):
    made = gymnasium.make("askless/Dialogue-v0", env=env, features=features)
    check_env(made.unwrapped)
    observation, info = made.reset(seed=1)
    assert observation in made.observation_space
    assert info["action_mask"][made.action_space.sample(info["action_mask"])]


def test_return_is_twenty_for_success_less_the_turns():
    env, outcomes = DialogueEnv(env=1), set()
    env.action_space.seed(0)
    for seed in range(30):
        _, info = env.reset(seed=seed)
        rewards, over = [], False
        while not over:
            _, reward, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
            rewards.append(reward)
        assert sum(rewards) == 20 * info["is_success"] - len(rewards)
        outcomes.add(info["is_success"])
    assert outcomes == {True, False}


def test_forbidden_action_only_loses_the_turn():
    env = DialogueEnv(env=1)
    env.reset(seed=0)
    bye = env.actions.index("bye")
    assert not env.action_masks()[bye]
    assert env.step(np.int64(bye))[1:3] == (-1, False)


def test_unknown_environment_is_refused_by_name():
    with pytest.raises(InputError, match="1 to 6"):
        DialogueEnv(env=7)


def test_stable_baselines_learns_in_it():
    env = Monitor(DialogueEnv(env=2, features="shared"))
    model = PPO("MlpPolicy", env, n_steps=256, n_epochs=4, learning_rate=2e-3, gamma=0.9, seed=0)
    before, _ = evaluate_policy(model, env, 60, deterministic=False)
    after, _ = evaluate_policy(model.learn(6000), env, 60, deterministic=False)
    assert after > before + 5
