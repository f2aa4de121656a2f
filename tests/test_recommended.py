"""The recommended method, its twin and their learner, on small made-up turns."""

import pickle
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.kernel_ridge import KernelRidge

from lexcomp.errors import LexcompError
from lexcomp.methods.kernel_stack import N_FOLDS, Distances, KernelStack, calibrate, kernel_ridge
from lexcomp.methods.recommended import Recommended, inner_folds
from lexcomp.methods.signals import STEP, grid_rows, on_grid
from lexcomp.turns import Turn
from lexcomp.visemes import UNKNOWN

VISEMES = np.array(["aa", "iy", "p"])
TARGETS = np.array([[2.0, 0.0], [0.0, 2.0], [-2.0, -2.0]])


def make_turns(n, seed=0, rate=30, n_speakers=4, emotion=1.0, entangled=False):
    """Channels 0 and 1 speak, channel 2 smiles, and channel 3 is constant.

    If `entangled`, a happy face smiles on "aa" and frowns on "iy", and a sad one does the reverse.
    """
    rng, turns = np.random.default_rng(seed), []
    for i in range(n):
        phones = np.concatenate([rng.permutation(3) for _ in range(2)])
        edges = 0.2 * np.arange(len(phones) + 1)
        times = np.arange(0.01, edges[-1], 1 / rate)
        spoken = phones[(times / 0.2).astype(int)]
        smile = emotion * (-1) ** i * np.array([1, -1, 0] if entangled else [1, 1, 1])[spoken]
        frames = np.c_[TARGETS[spoken], smile] + rng.normal(0, 0.3, (len(times), 3))
        frames = np.c_[frames, np.full(len(times), 7.3)].astype(np.float32)
        names = f"turn{i}", f"speaker{i // 2 % n_speakers}", ["happy", "sad"][i % 2]
        turns.append(Turn(*names, times, frames, np.c_[edges[:-1], edges[1:]], VISEMES[phones]))
    return turns


def accuracy(model, turns):
    return np.mean(model.predict(turns) == [turn.label for turn in turns])


def unaligned(turn):
    return replace(turn, visemes=np.full(len(turn.visemes), UNKNOWN))


def assert_probabilities(proba, shape):
    assert proba.shape == shape
    assert (proba >= 0).all()
    np.testing.assert_allclose(proba.sum(axis=1), 1, atol=1e-5)


@pytest.fixture(scope="module")
def model():
    return Recommended().fit(make_turns(40))


@pytest.fixture(scope="module")
def unseen():
    return make_turns(20, seed=1)


def test_prediction_reads_only_each_turns_own_times_and_frames(model, unseen):
    bare = [SimpleNamespace(times=turn.times + 100, frames=turn.frames) for turn in unseen]
    one_by_one = np.vstack([model.predict_proba([turn]) for turn in bare])
    np.testing.assert_allclose(one_by_one, model.predict_proba(unseen), atol=1e-3)


@pytest.mark.parametrize("rate", [3, 12, 30, 240])
def test_recognises_emotion_at_any_frame_rate(model, rate):
    assert list(model.classes_) == ["happy", "sad"]
    assert accuracy(model, make_turns(20, seed=1, rate=rate)) == 1


def test_reader_finds_the_visemes(model, unseen):
    read = [model.visemes_[model.viseme_posteriors(turn).argmax(axis=1)] for turn in unseen]
    assert np.mean(np.array(read) == [turn.frame_visemes for turn in unseen]) > 0.85


def test_gating_finds_emotion_that_cancels_in_the_mean():
    train, test = (make_turns(40, seed, emotion=0.5, entangled=True) for seed in (0, 1))
    assert accuracy(Recommended(views=["shape"]).fit(train), test) > 0.95
    ungated = Recommended(compensate=False, n_clusters=1, views=["shape"])
    assert accuracy(ungated.fit(train), test) < 0.75


def test_twin_never_reads_a_viseme(unseen):
    turns = make_turns(12)
    bare = [
        SimpleNamespace(speaker=t.speaker, label=t.label, times=t.times, frames=t.frames)
        for t in turns
    ]
    twin = Recommended(compensate=False).fit(bare)
    assert accuracy(twin, unseen) == 1
    without_phones = Recommended().fit([unaligned(turn) for turn in turns])
    np.testing.assert_array_equal(without_phones.predict_proba(unseen), twin.predict_proba(unseen))


def test_unknown_is_not_learnt_as_a_viseme():
    turns = make_turns(12)
    model = Recommended().fit(turns[:6] + [unaligned(turn) for turn in turns[6:]])
    assert list(model.visemes_) == list(VISEMES)


def test_is_unsure_when_the_face_shows_nothing():
    model = Recommended().fit(make_turns(80, emotion=0))
    assert model.predict_proba(make_turns(40, seed=1, emotion=0)).max(axis=1).mean() < 0.65


def test_evidence_follows_a_change_of_emotion_and_ends_at_the_prediction(model, unseen):
    happy, sad = unseen[:2]
    times, frames = np.r_[happy.times, sad.times + 1.2], np.vstack([happy.frames, sad.frames])
    both = replace(happy, times=times, frames=frames)
    evidence = model.emotion_evidence(both, window=1.0)
    assert_probabilities(evidence, (len(times), 2))
    assert evidence[len(happy.times) - 1, 0] > 0.8 and evidence[-1, 1] > 0.8
    np.testing.assert_allclose(
        model.emotion_evidence(both)[-1], model.predict_proba([both])[0], atol=1e-4
    )


def test_still_ends_unseen_in_training_are_trimmed(model, unseen):
    rest = np.tile(np.float32([0, 0, 0, 7.3]), (90, 1))
    clips = [np.vstack([rest, turn.frames, rest]) for turn in unseen]
    clips = [replace(t, times=np.arange(len(x)) / 30, frames=x) for t, x in zip(unseen, clips)]
    untrimmed = pickle.loads(pickle.dumps(model))
    untrimmed.trim = False
    assert accuracy(model, clips) == 1
    confidence = [m.predict_proba(clips).max(axis=1).mean() for m in (model, untrimmed)]
    assert confidence[0] > confidence[1] + 0.1


@pytest.mark.parametrize("n_frames", [1, 2, 3000])
def test_scores_turns_of_any_length(model, unseen, n_frames):
    frames = np.resize(unseen[0].frames, (n_frames, 4))
    turn = replace(unseen[0], times=np.arange(n_frames) / 30, frames=frames)
    assert_probabilities(model.predict_proba([turn]), (1, 2))
    assert_probabilities(model.viseme_posteriors(turn), (n_frames, 3))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("compensate", [True, False])
@pytest.mark.parametrize(
    ("rows", "channels", "learnable"),
    [(slice(None), [2], True), (slice(1), [0, 1, 2], True), (slice(None), [3], False)],
    ids=["one channel", "one frame", "constant"],
)
def test_learns_from_a_dozen_meagre_turns_of_one_speaker(compensate, rows, channels, learnable):
    turns = [
        replace(turn, times=turn.times[rows], frames=turn.frames[rows, channels])
        for turn in make_turns(24, n_speakers=1)
    ]
    model = Recommended(compensate).fit(turns[:12])
    assert_probabilities(model.predict_proba(turns[12:]), (12, 2))
    assert accuracy(model, turns[12:]) >= (0.9 if learnable else 0.5)


def test_channel_units_do_not_matter(unseen):
    def in_pixels(turns):
        return [replace(t, frames=t.frames * np.float32([50, 1, 0.01, 3]) + 5) for t in turns]

    turns = make_turns(12, emotion=0.2)
    np.testing.assert_allclose(
        Recommended().fit(in_pixels(turns)).predict_proba(in_pixels(unseen)),
        Recommended().fit(turns).predict_proba(unseen),
        atol=0.01,
    )


def test_unknown_view_is_refused():
    with pytest.raises(LexcompError, match="tempo"):
        Recommended(views=["colour"]).fit(make_turns(4))


def test_inner_folds_keep_speakers_whole():
    turns = make_turns(40, n_speakers=7)
    folds = inner_folds(turns, np.random.default_rng(0))
    assert len({(turn.speaker, fold) for turn, fold in zip(turns, folds)}) == 7
    assert set(folds) == set(range(N_FOLDS))


@pytest.mark.parametrize("rate", [5, 30, 200])
def test_grid_keeps_a_ramp(unseen, rate):
    times = np.arange(2 * rate + 1) / rate
    grid = on_grid(replace(unseen[0], times=times, frames=times[:, None]))[:, 0]
    np.testing.assert_allclose(grid[1:-1], STEP * np.arange(1, 50), atol=1e-6)


def test_grid_closes_a_long_hole(unseen):
    turn = replace(unseen[0], times=unseen[0].times + 600 * (unseen[0].times > 0.5))
    assert grid_rows(turn)[-1] == len(on_grid(turn)) - 1 < 2 / STEP


def test_kernel_ridge_matches_scikit_learn_with_and_without_a_fold():
    rng = np.random.default_rng(0)
    X, Y, folds = rng.normal(size=(40, 30)), rng.normal(size=(40, 2)), np.arange(40) % N_FOLDS
    K = np.exp(-2 * Distances(X, np.arange(40))(X))
    coefs, ours = kernel_ridge(K, Y, folds, np.arange(40), ridge=0.4)
    exact, rest = KernelRidge(alpha=0.4, kernel="precomputed"), folds != 2
    np.testing.assert_allclose(K @ coefs[-1], exact.fit(K, Y).predict(K), atol=0.01)
    held_out = exact.fit(K[rest][:, rest], Y[rest]).predict(K[~rest][:, rest])
    np.testing.assert_allclose(ours[folds == 2], held_out, atol=0.01)


def test_outliers_leave_the_kernels_positive_definite():
    rng = np.random.default_rng(0)
    views, y = list(rng.standard_t(2, (2, 300, 1))), np.arange(300) % 2
    stack = KernelStack(0.5, 0.4, 300, joint=True).fit(views, y, np.arange(300) % N_FOLDS)
    assert_probabilities(stack.predict_proba([1e6 * X for X in views]), (300, 2))


def test_stacking_favours_the_view_that_knows():
    rng = np.random.default_rng(0)
    y, folds = np.arange(200) % 2, np.arange(200) % N_FOLDS
    views = [rng.normal(size=(200, 3)) + 2 * y[:, None], rng.normal(size=(200, 3))]
    useful, noise = KernelStack(0.5, 0.4, 50).fit(views, y, folds).weights_
    assert useful > noise + 1
    assert np.ptp(KernelStack(0.5, 0.4, 50, stacking=False).fit(views, y, folds).weights_) == 0


def test_joint_expert_cancels_a_nuisance_that_two_views_share():
    rng = np.random.default_rng(0)
    y, nuisance = np.arange(400) % 3, rng.normal(0, 2, (400, 1))
    views = [nuisance + y[:, None], nuisance + rng.normal(0, 0.1, (400, 1))]

    def score(joint):
        stack = KernelStack(0.5, 0.4, 50, joint)
        stack.fit([X[:200] for X in views], y[:200], np.arange(200) % N_FOLDS)
        return np.mean(stack.predict_proba([X[200:] for X in views]).argmax(axis=1) == y[200:])

    assert score(joint=True) > 0.9 > score(joint=False)


def test_calibration_recovers_the_true_probabilities():
    rng = np.random.default_rng(0)
    scores = rng.normal(0, 0.3, (2, 4000, 3))
    truth = softmax(5 * scores[0], axis=1)
    w, M = calibrate(scores, rng.multinomial(1, truth).astype(float))
    assert np.abs(softmax(np.tensordot(w, scores, 1) @ M, axis=1) - truth).mean() < 0.02
