"""Each mechanism of our estimator, most beside a run with it switched off."""

from random import Random

import numpy as np
import pytest
from reward.rated import chances, confirms, serve, successes, tell

from askless.agent.dialogue.episode import Label
from askless.clients.simulated.rater import SABOTEUR, Crowd
from askless.reward_model.health import WINDOW
from askless.reward_model.success import active, averaging, drift, ledger, raters


def test_without_a_prior_nothing_is_known_of_success(new_model, played):
    good = successes(played, confirming=False)
    assert chances(new_model(), good).mean() > 0.85
    assert (chances(new_model(prior=False), good) == 0.5).all()


def test_it_asks_less_than_half_as_often_as_the_published_rule_when_raters_err(new_model, played):
    ours, theirs = (serve(new_model(r), played[:240], Crowd(0.15)) for r in ("active-gp", "su"))
    assert 0 < ours < theirs / 2


@pytest.mark.parametrize("taste", ["no-confirm", "no-interrogation"])
def test_a_hidden_taste_is_learned_from_noisy_ratings(new_model, played, taste):
    model, crowd = new_model(), Crowd(0.15, taste)
    serve(model, played[:400], crowd)
    met = [pair for pair in played[400:] if pair[1]]
    liked = np.array([crowd.accepts(episode.turns, 0) for episode, _ in met])
    assert (chances(new_model(), met)[~liked] < 0.5).mean() < 0.1
    assert ((chances(model, met) > 0.5) == liked).mean() > 0.8


def test_the_share_of_wrong_ratings_is_learned(new_model, played):
    found = []
    for error in (0.0, 0.25):
        model, rng = new_model(), Random(0)
        tell(model, [(episode, met != (rng.random() < error)) for episode, met in played[:200]])
        found.append(model.health().wrong_ratings)
    assert found[0] < 0.04
    assert 0.12 < found[1] < 0.3


def test_noise_does_not_spoil_a_prior_that_is_right(new_model, played, monkeypatch):
    def error():
        model = new_model()
        serve(model, played[:120], Crowd(0.3))
        return np.square(chances(model, played[300:]) - [met for _, met in played[300:]]).mean()

    weighed = error()
    prior = chances(new_model(), played[300:])
    assert weighed < 1.02 * np.square(prior - [met for _, met in played[300:]]).mean()
    monkeypatch.setattr(averaging, "_LEAST", 20.0)
    monkeypatch.setattr(averaging, "_SLIGHT", 1e-9)
    assert 1.02 * weighed < error()


def test_a_change_of_taste_is_followed_only_if_it_is_noticed(new_model, played, monkeypatch):
    def chance_of_the_newly_disliked():
        model = new_model()
        tell(model, played[:300])
        for at in range(300, 340, 2):
            tell(model, [(e, met and not confirms(e)) for e, met in played[at : at + 2]])
        return chances(model, successes(played[400:], confirming=True)).mean()

    assert chance_of_the_newly_disliked() < 0.4
    monkeypatch.setattr(drift, "_ALARM", np.inf)
    assert chance_of_the_newly_disliked() > 0.7


def test_confident_dialogues_are_audited_seldom_until_answers_surprise(new_model, played):
    model, good = new_model(), successes(played, confirming=False)
    serve(model, played[:200], Crowd())
    surest = good[chances(model, good).argmax()][0]

    def audited():
        judge = model.judge()
        return judge.questions([surest] * 200, np.arange(200) / 200).count("audit") / 200

    assert 0.01 < audited() < 0.05
    tell(model, [(episode, False) for episode, _ in good[-2:]])
    assert audited() > 0.2


def test_peoples_taste_rescores_warm_up_dialogues(new_model, played):
    model, disliked = new_model(), successes(played[300:], confirming=True)
    for episode, _ in disliked:
        model.add(episode, truth=True, warm_up=True)
    tell(model, [(episode, met and not confirms(episode)) for episode, met in played[:80]])
    assert model.successes([episode.id for episode, _ in disliked]).mean() < 0.3


def test_a_rater_who_inverts_is_found_out_and_the_honest_are_not(new_model, played):
    model, rng = new_model(), Random(0)
    for at, (episode, met) in enumerate(played[:120]):
        verdict, rater = Crowd(0.1, sabotage=0.2).answer(f"regular-{at % 4}", met, rng)
        model.add_label(Label(episode.id, verdict, rater, "audit"), episode)
    model.fit()
    records = model.health().raters
    saboteur = records.pop(SABOTEUR)
    assert saboteur.reliability < 0.01
    assert saboteur.weight < 1 < 15 < saboteur.labels
    assert min(record.reliability for record in records.values()) > 0.9


def test_hundreds_of_ratings_by_one_person_cannot_impose_a_taste(new_model, played, monkeypatch):
    def chance_of_the_maligned():
        model = new_model()
        tell(model, played[:40])
        tell(model, [(e, met and not confirms(e)) for e, met in played[40:340]], "mallory")
        return chances(model, successes(played[400:], confirming=True)).mean()

    assert chance_of_the_maligned() > 0.8
    monkeypatch.setattr(raters, "_ONE_RATER", (np.inf, 0))
    monkeypatch.setattr(raters, "_ODD_SHARE", 1e-300)
    monkeypatch.setattr(active, "_PROLIFIC", np.inf)
    assert chance_of_the_maligned() < 0.4


@pytest.mark.parametrize(("prior", "weight"), [(True, 30), (False, 96)])
def test_a_lone_raters_weight_is_capped_if_there_is_a_prior(new_model, played, prior, weight):
    model = new_model(prior=prior)
    tell(model, played[:100], "regular")
    assert model.health().raters["regular"].weight == pytest.approx(weight, abs=0.5)


def test_unasked_anger_from_new_raters_shares_one_weight(new_model, played, monkeypatch):
    def chance_of_the_good():
        model = new_model()
        tell(model, played[:40])
        tell(model, [(episode, False) for episode, _ in played[40:240]], reason="unasked")
        return chances(model, [pair for pair in played[400:] if pair[1]]).mean()

    assert chance_of_the_good() > 0.8
    monkeypatch.setattr(raters, "_STRANGERS", (np.inf, 0))
    assert chance_of_the_good() < 0.5


def test_a_flood_of_labels_pushes_out_its_own_first(new_model, played, monkeypatch):
    monkeypatch.setattr(ledger, "CAPACITY", 40)
    monkeypatch.setattr(ledger, "_LARGEST_SHARE", 10)
    model = new_model("offline-rnn")
    tell(model, played[:25])
    tell(model, played[25:200], "mallory")
    health = model.health()
    assert (health.labels, health.raters["mallory"].labels) == (40, 15)


@pytest.mark.parametrize(
    ("crowd", "trusted"),
    [(Crowd(1.0), False), (Crowd(0.15), True), (Crowd(0.15, "some-confirm"), True)],
)
def test_trust_is_lost_by_inverted_ratings_but_not_by_noise_or_taste(
    new_model, played, crowd, trusted
):
    model, good = new_model(), successes(played[:100], confirming=False)
    serve(model, played[:100], Crowd(0.1))
    serve(model, played[100:400], crowd, start=100)
    assert model.health().trustworthy == trusted
    assert trusted or model.health().dissent > 0.8
    assert trusted or model.successes([episode.id for episode, _ in good]).mean() > 0.85


def test_audit_answers_correct_the_live_rate_of_an_estimator_that_is_wrong(new_model, played):
    model = new_model("offline-rnn")
    truths = [(episode, met and not confirms(episode)) for episode, met in played[:WINDOW]]
    true_rate = np.mean([truth for _, truth in truths])
    for episode, _ in truths:
        model.add(episode)
    assert model.health().success.low > true_rate
    tell(model, truths, reason="unasked")
    assert model.health().success.low > true_rate
    model.forget_labels(episode.id for episode, _ in truths)
    tell(model, truths)
    assert model.health().success.estimate == pytest.approx(true_rate, abs=0.15)


def test_the_live_interval_covers_the_truth_and_forecasts_are_calibrated(new_model, played):
    model = new_model()
    serve(model, played, Crowd(0.15))
    health = model.health()
    assert health.success.low < np.mean([met for _, met in played[-WINDOW:]]) < health.success.high
    assert health.success.high - health.success.low < 0.25
    assert sum(each.answers for each in health.calibration) == health.questions
    assert health.calibration[-1].observed == pytest.approx(
        health.calibration[-1].expected, abs=0.15
    )
