"""Other answers to homework 1: right ones, shortcuts and typical mistakes."""

RIGHT = {
    "one_hot": """
def one_hot(labels, classes):
    return [[int(label == name) for name in classes] for label in labels]
""",
    "fit_scores": """
def fit_scores(X, Y, counts):
    A = np.insert(X, 0, 1, axis=1)
    return np.linalg.solve((A.T * counts) @ A, (A.T * counts) @ Y).tolist()
""",
    "predict": """
def predict(B, X, classes, min_lead):
    labels = []
    for x in X:
        scores = [column[0] + sum(column[1:] * x) for column in B.T]
        winner = scores.index(max(scores))
        top = scores.pop(winner)
        labels.append(classes[winner] if top - max(scores) >= min_lead else "?")
    return labels
""",
    "learning_curve": """
def learning_curve(X, y, sizes):
    rows = []
    for m in sizes:
        train = [i for label in set(y) for i in np.flatnonzero(y == label)[:m]]
        right = OneVsRest().fit(X[train], y[train]).predict(X) == y
        rows.append((right[train].mean(), np.delete(right, train).mean()))
    return rows
""",
}

SHORTCUTS = {
    "one_hot": """
def one_hot(labels, classes):
    from sklearn.preprocessing import MultiLabelBinarizer
    known = [[label] if label in list(classes) else [] for label in labels]
    return MultiLabelBinarizer(classes=list(classes)).fit_transform(known)
""",
    "fit_scores": """
def fit_scores(X, Y, counts):
    model = OneVsRest().fit(X, Y.argmax(axis=1), sample_weight=counts)
    return np.vstack([model.intercept_, model.coef_.T])
""",
    "predict": """
def predict(B, X, classes, min_lead):
    model = OneVsRest()
    model.intercept_, model.coef_, model.classes_ = B[0], B[1:].T, np.array(classes)
    model.n_features_in_, model._columns = X.shape[1], []
    lead = np.diff(np.sort(model.class_scores(X)))[:, -1]
    return np.where(lead < min_lead, "?", model.predict(X))
""",
    "learning_curve": """
def learning_curve(X, y, sizes):
    from sklearn.linear_model import RidgeClassifier
    rows = []
    for m in sizes:
        train = np.array([np.sum(y[:i] == y[i]) < m for i in range(len(y))])
        right = RidgeClassifier(alpha=1e-9).fit(X[train], y[train]).predict(X) == y
        rows.append([right[train].mean(), right[~train].mean()])
    return rows
""",
}

MISTAKES = {
    "sorted classes": (
        "one_hot",
        "np.asarray(classes)",
        "np.sort(classes)",
        "do not sort",
    ),
    "transposed targets": (
        "one_hot",
        ".astype(float)",
        ".astype(float).T",
        "transposed",
    ),
    "empty class dropped": (
        "one_hot",
        "np.asarray(classes)",
        "np.array([c for c in classes if c in labels])",
        "still needs its column",
    ),
    "comparing a plain list": (
        "one_hot",
        "(np.asarray(labels)[:, None] == np.asarray(classes))",
        "np.transpose([labels == c for c in classes])",
        "plain list",
    ),
    "no intercept": (
        "fit_scores",
        "np.column_stack([np.ones(len(X)), X])",
        "X",
        "no intercept",
    ),
    "transposed matrix": ("fit_scores", "Y[rows])[0]", "Y[rows])[0].T", "transposed"),
    "counts squared": ("fit_scores", ", counts)\n", ", counts**2)\n", "acting as 9"),
    "count of 0 kept": (
        "fit_scores",
        ", counts)\n",
        ", np.maximum(counts, 1))\n",
        "plays no part",
    ),
    "missing axis": ("predict", "argmax(axis=1)", "argmax()", "axis missing"),
    "intercept left out of the scores": (
        "predict",
        "B[0] + X",
        "X",
        "leave out the intercepts",
    ),
    "lead over the lowest score": (
        "predict",
        "ranked[:, -2]",
        "ranked[:, 0]",
        "two largest",
    ),
    "tie to the last class": (
        "predict",
        "scores.argmax(axis=1)",
        'scores.argsort(axis=1, kind="stable")[:, -1]',
        "listed first",
    ),
    "scoring on training data": (
        "learning_curve",
        "X[~train], y[~train]",
        "X[train], y[train]",
        "scored on the training points",
    ),
    "testing on every row": (
        "learning_curve",
        "X[~train], y[~train]",
        "X, y",
        "must leave out",
    ),
    "classes averaged": (
        "learning_curve",
        "model.score(X[~train], y[~train])",
        "np.mean([np.mean(model.predict(X[~train & (y == c)]) == c) for c in set(y)])",
        "do not average",
    ),
    "sizes sorted": (
        "learning_curve",
        "m in sizes:",
        "m in sorted(sizes):",
        "order given",
    ),
}
