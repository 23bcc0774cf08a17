"""Other answers to homework 3: right ones, shortcuts and typical mistakes."""

RIGHT = {
    "balanced_weights": """
def balanced_weights(y, strength):
    labels = list(y)
    raw = [labels.count(label) ** -strength for label in labels]
    return [weight * len(raw) / sum(raw) for weight in raw]
""",
    "weighted_scores": """
def weighted_scores(X, y, weights, X_new):
    A = np.hstack([X, np.ones((len(X), 1))])
    left = A.T @ np.diag(weights)
    columns = []
    for label in sorted(set(y)):
        b = np.linalg.solve(left @ A, left @ (y == label))
        columns.append(X_new @ b[:-1] + b[-1])
    return np.transpose(columns).tolist()
""",
    "resample": """
def resample(y, is_train, size, rng):
    rows = []
    for label in sorted(set(y)):
        own = [i for i in range(len(y)) if is_train[i] and y[i] == label]
        whole, rest = divmod(size, len(own))
        rows += own * whole + list(rng.choice(own, rest, replace=False))
    return rows[::-1]
""",
    "try_shifts": """
def try_shifts(X, y, is_train, k, shifts):
    K = max(y) + 1
    A = np.column_stack([np.ones(len(X)), X])
    B = np.linalg.lstsq(A[is_train], np.eye(K)[y[is_train]])[0]
    results = []
    for shift in shifts:
        counts = np.zeros((K, K))
        for i in np.flatnonzero(~is_train):
            counts[y[i], np.argmax(A[i] @ B + shift * np.eye(K)[k])] += 1
        recalls = [row[j] / sum(row) for j, row in enumerate(counts) if sum(row)]
        results.append(sum(recalls) / len(recalls))
    return results
""",
}

SHORTCUTS = {
    "balanced_weights": """
def balanced_weights(y, strength):
    from sklearn.utils.class_weight import compute_sample_weight
    weights = compute_sample_weight("balanced", y) ** strength
    return weights / weights.mean()
""",
    "weighted_scores": """
def weighted_scores(X, y, weights, X_new):
    from helpers.ridge import ridge
    W, b = ridge(X, 1.0 * (y[:, None] == np.unique(y)), weights, 0.0)
    return X_new @ W + b
""",
    "resample": """
def resample(y, is_train, size, rng):
    from sklearn.utils import shuffle
    rows = []
    for label in np.unique(y):
        own = np.flatnonzero((y == label) & is_train)
        rows.extend(np.resize(shuffle(own, random_state=rng.integers(10**6)), size))
    return np.array(rows)
""",
    "try_shifts": """
def try_shifts(X, y, is_train, k, shifts):
    scores = OneVsRest().fit(X[is_train], y[is_train]).class_scores(X[~is_train])
    unit = np.eye(scores.shape[1])[k]
    return [
        ConfusionMatrix.from_predictions(
            y[~is_train], (scores + shift * unit).argmax(axis=1)
        ).balanced_accuracy
        for shift in shifts
    ]
""",
}

MISTAKES = {
    "weights not scaled": (
        "balanced_weights",
        "weights / weights.mean()",
        "weights",
        "scale the weights",
    ),
    "strength ignored": (
        "balanced_weights",
        "** -strength",
        "** -1.0",
        "strength of 1",
    ),
    "scaled over classes": (
        "balanced_weights",
        "weights.mean()",
        "np.mean(1 / sizes**strength)",
        "mean over points",
    ),
    "weights not square-rooted": (
        "weighted_scores",
        "np.sqrt(weights)",
        "weights",
        "acted like 9",
    ),
    "no intercept": (
        "weighted_scores",
        "np.column_stack([np.ones(len(points)), points])",
        "points",
        "intercept missing",
    ),
    "columns in order of appearance": (
        "weighted_scores",
        "np.unique(y)",
        "np.array(list(dict.fromkeys(y)))",
        "sorted labels",
    ),
    "test rows resampled": (
        "resample",
        "(y == label) & is_train",
        "y == label",
        "Only training rows",
    ),
    "drawn with replacement": (
        "resample",
        "np.resize(rng.permutation(own), size)",
        "rng.choice(own, size)",
        "evenly",
    ),
    "always the first rows": (
        "resample",
        "rng.permutation(own)",
        "own",
        "sometimes be the one kept",
    ),
    "extra copies for the first rows": (
        "resample",
        "rng.permutation(own)",
        "rng.permutation(own) if size < len(own) else own",
        "get the extra copy",
    ),
    "last class shifted": (
        "try_shifts",
        "shifted[:, k]",
        "shifted[:, -1]",
        "gone to the wrong class",
    ),
    "accuracy for balanced accuracy": (
        "try_shifts",
        "np.mean(recalls)",
        "right.mean()",
        "That is accuracy",
    ),
    "scored on training data": (
        "try_shifts",
        "held = ~is_train",
        "held = is_train",
        "scored the training rows",
    ),
    "fitted to every row": (
        "try_shifts",
        "fit(X[is_train], y[is_train])",
        "fit(X, y)",
        "leaked into the fit",
    ),
}
