"""Other answers to homework 5: right ones, shortcuts and typical mistakes."""

RIGHT = {
    "out_of_fold": """
def out_of_fold(X, y, fold, columns):
    fits = []
    for f in range(len(columns)):
        rows = [i for i in range(len(y)) if fold[i] != f]
        A = X[np.ix_(rows, columns[f])]
        mean, sd = np.mean(A, 0), np.std(A, 0)
        fits.append((mean, sd, Softmax().fit((A - mean) / sd, y[rows])))
    answers = []
    for x, f in zip(X, fold):
        mean, sd, model = fits[f]
        answers.append(model.predict([(x[columns[f]] - mean) / sd])[0])
    return answers
""",
    "paired_leads": """
def paired_leads(y, first, second, groups, draws):
    members = {g: np.flatnonzero(groups == g).tolist() for g in set(groups)}

    def balanced(true, said):
        return np.mean([np.mean(said[true == c] == c) for c in np.unique(true)])

    leads = []
    for draw in draws:
        rows = np.array([i for g in draw for i in members[g]])
        leads.append(balanced(y[rows], second[rows]) - balanced(y[rows], first[rows]))
    return leads
""",
    "in_new_mix": """
def in_new_mix(counts, mix):
    K = len(mix)
    weight = [mix[j] / sum(counts[j]) for j in range(K)]
    right = [weight[k] * counts[k][k] for k in range(K)]
    said = [sum(weight[j] * counts[j][k] for j in range(K)) for k in range(K)]
    precision = [r / s if s else float("nan") for r, s in zip(right, said)]
    return [sum(right) / sum(mix), precision]
""",
}

SHORTCUTS = {
    "out_of_fold": """
def out_of_fold(X, y, fold, columns):
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    predicted = np.empty_like(y)
    for f, kept in enumerate(columns):
        model = make_pipeline(StandardScaler(), Softmax())
        model.fit(X[fold != f][:, kept], y[fold != f])
        predicted[fold == f] = model.predict(X[fold == f][:, kept])
    return predicted
""",
    "paired_leads": """
def paired_leads(y, first, second, groups, draws):
    leads = []
    for draw in draws:
        rows = np.concatenate([np.flatnonzero(groups == g) for g in draw])
        a = ConfusionMatrix.from_predictions(y[rows], first[rows])
        b = ConfusionMatrix.from_predictions(y[rows], second[rows])
        leads.append(b.balanced_accuracy - a.balanced_accuracy)
    return leads
""",
    "in_new_mix": """
def in_new_mix(counts, mix):
    shares = ConfusionMatrix(counts).normalized() * mix[:, None] / mix.sum()
    return np.trace(shares), shares.diagonal() / shares.sum(axis=0)
""",
}

MISTAKES = {
    "scoring on training data": (
        "out_of_fold",
        "fit(Z[train], y[train])",
        "fit(Z, y)",
        "You are scoring on training data",
    ),
    "preprocessing on all rows": (
        "out_of_fold",
        "seen = features[train]",
        "seen = features",
        "The scaling has seen held-out rows",
    ),
    "no scaling": (
        "out_of_fold",
        "(features - seen.mean(axis=0)) / seen.std(axis=0)",
        "features",
        "Z-score before you fit",
    ),
    "missing axis": (
        "out_of_fold",
        "seen.mean(axis=0)) / seen.std(axis=0)",
        "seen.mean()) / seen.std()",
        "Is an axis missing?",
    ),
    "weighted for macro": (
        "paired_leads",
        "np.mean(gained[present] / support[present])",
        "gained.sum() / support.sum()",
        "weighted mean of the recalls",
    ),
    "repeats counted once": (
        "paired_leads",
        "for g in draw",
        "for g in set(draw)",
        "must count twice",
    ),
    "absent class counted as 0": (
        "paired_leads",
        "gained[present] / support[present]",
        "gained / np.maximum(support, 1)",
        "do not count it as 0",
    ),
    "transposed matrix": (
        "in_new_mix",
        "counts / counts.sum(axis=1, keepdims=True)",
        "counts.T / counts.T.sum(axis=1, keepdims=True)",
        "looks transposed",
    ),
    "no keepdims": ("in_new_mix", ", keepdims=True", "", "Is keepdims missing?"),
    "mix not normalised": ("in_new_mix", " / mix.sum()", "", "need not add up to 1"),
}
