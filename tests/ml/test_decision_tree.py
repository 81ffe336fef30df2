import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.tree import DecisionTreeClassifier

from glassbox.ml import decision_tree as trees


def rows(seed, count=300):
    random = np.random.default_rng(seed)
    X = random.normal(size=(count, 2)).astype(np.float32).astype(float)
    y = np.digitize(X[:, 0] * X[:, 1] + X[:, 0] + random.normal(0, 0.7, count), (-0.5, 0.5))
    return X, y, random.uniform(0.2, 3, count)


def test_impurities_match_their_definitions():
    p = np.array([[0.5, 0.5, 0], [1, 0, 0], [0.2, 0.3, 0.5]])
    assert trees.gini(p) == pytest.approx([0.5, 0, 0.62])
    assert trees.entropy(p) == pytest.approx(entropy(p, base=2, axis=1))


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_trees_match_scikit_learn(criterion, weighted, seed):
    X, y, weights = rows(seed)
    weights = weights if weighted else np.ones(len(y))
    tree = trees.grow(X, np.eye(3)[y] * weights[:, None], 3, getattr(trees, criterion))
    model = DecisionTreeClassifier(criterion=criterion, max_depth=3, random_state=0)
    model.fit(X, y, sample_weight=weights)
    assert tree[""].question == pytest.approx((model.tree_.feature[0], model.tree_.threshold[0]))
    assert len(tree) == model.tree_.node_count
    assert (trees.predict(tree, X) == model.predict(X)).all()


def test_every_threshold_scores_what_a_direct_count_gives():
    X, y, _ = rows(0, 40)
    x = X[:, 0].round(1)
    thresholds, after = trees.try_thresholds(x, np.eye(3)[y], trees.entropy)
    assert len(thresholds) == len(set(x)) - 1
    for threshold, score in zip(thresholds, after, strict=True):
        sides = y[x <= threshold], y[x > threshold]
        direct = sum(len(side) * entropy(np.bincount(side), base=2) for side in sides) / len(y)
        assert score == pytest.approx(direct)


def test_values_one_bit_apart_never_give_an_empty_leaf():
    low = np.nextafter(1.0, 2)
    X = np.array([[low], [np.nextafter(low, 2)]])
    assert all(node.counts.sum() for node in trees.grow(X, np.eye(2), 3).values())


def test_a_deep_tree_memorises_coin_tosses():
    X, _, weights = rows(1)
    y = (weights > 1.6).astype(int)
    assert (trees.predict(trees.grow(X, np.eye(2)[y], 99), X) == y).all()


def test_pruning_a_level_gives_the_shallower_tree():
    X, y, _ = rows(2)
    tree = trees.prune(trees.prune(trees.grow(X, np.eye(3)[y], 4), "y"), "n")
    assert tree.keys() == {"", "y", "n"}
    assert (trees.predict(tree, X) == trees.predict(trees.grow(X, np.eye(3)[y], 1), X)).all()


def test_lots_vary_the_feature_but_pass_over_a_useless_one():
    X, y, _ = rows(3)

    def first_features(X):
        lots = map(np.random.default_rng, range(12))
        return {trees.grow(X, np.eye(3)[y], 1, random=lot)[""].question.feature for lot in lots}

    assert first_features(X) == {0, 1}
    assert first_features(X * [0, 1]) == {1}


def test_a_weight_too_small_to_change_a_sum_still_gives_finite_impurities():
    tally = np.array([[1.0, 0], [0, 1], [1e-30, 0]])
    _, after = trees.try_thresholds(np.arange(3.0), tally, trees.gini)
    assert after == pytest.approx([0, 0.5])
