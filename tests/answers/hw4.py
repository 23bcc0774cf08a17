"""Other answers to homework 4: right ones, shortcuts and typical mistakes."""

RIGHT = {
    "pairwise_winner": """
def pairwise_winner(margins, K):
    winners = []
    for row in margins.tolist():
        votes, summed = [0] * K, [0] * K
        for j in range(K):
            for k in range(j + 1, K):
                margin = row.pop(0)
                votes[k if margin > 0 else j] += 1
                summed[k] += margin
                summed[j] -= margin
        winners.append(max(range(K), key=lambda k: (votes[k], summed[k], -k)))
    return winners
""",
    "softmax_and_loss": """
def softmax_and_loss(S, y):
    P, losses = [], []
    for scores, k in zip(S, y):
        log_total = np.logaddexp.reduce(scores)
        P.append([np.exp(score - log_total) for score in scores])
        losses.append(log_total - scores[k])
    return [P, losses]
""",
    "penalised_fit": """
def penalised_fit(X, Y, alphas):
    Z = X - X.mean(axis=0)
    W = np.linalg.solve(Z.T @ Z + np.diag(alphas), Z.T @ Y)
    return np.vstack([Y.mean(axis=0) - X.mean(axis=0) @ W, W])
""",
    "choose_alpha": """
def choose_alpha(X, y, fold, alphas):
    found = np.zeros((len(alphas), y.max() + 1))
    for f in set(fold):
        seen = X[fold != f]
        mean, sd = seen.mean(axis=0), seen.std(axis=0)
        for row, alpha in zip(found, alphas):
            model = OneVsRest(alpha=alpha).fit((seen - mean) / sd, y[fold != f])
            for true, guess in zip(
                y[fold == f], model.predict((X[fold == f] - mean) / sd)
            ):
                row[true] += true == guess
    scores = (found / np.bincount(y)).mean(axis=1).tolist()
    return scores, max(a for a, s in zip(alphas, scores) if max(scores) - s <= 1e-9)
""",
}

SHORTCUTS = {
    "pairwise_winner": """
def pairwise_winner(margins, K):
    model = OneVsOne()
    model.classes_, model.margins = np.arange(K), np.asarray
    return model.predict(margins)
""",
    "softmax_and_loss": """
def softmax_and_loss(S, y):
    from helpers.losses import softmax

    P, log_total = softmax(S)
    return P, log_total - S[np.arange(len(y)), y]
""",
    "penalised_fit": """
def penalised_fit(X, Y, alphas):
    root = np.sqrt(alphas + 1e-10)
    model = OneVsRest(1).fit(X / root, Y.argmax(axis=1))
    return np.vstack([model.intercept_, (model.coef_ / root).T])
""",
    "choose_alpha": """
def choose_alpha(X, y, fold, alphas):
    scores = []
    for alpha in alphas:
        predicted = np.empty_like(y)
        for f in np.unique(fold):
            out = fold == f
            Z = (X - X[~out].mean(axis=0)) / X[~out].std(axis=0)
            predicted[out] = OneVsRest(alpha).fit(Z[~out], y[~out]).predict(Z[out])
        scores.append(ConfusionMatrix.from_predictions(y, predicted).balanced_accuracy)
    return scores, max(zip(np.round(scores, 9), alphas))[1]
""",
}

MISTAKES = {
    "ties go to the first class": (
        "pairwise_winner",
        "np.where(leading, summed, -np.inf)",
        "votes",
        "not to the class listed first",
    ),
    "every class joins the tie-break": (
        "pairwise_winner",
        "np.where(leading, summed, -np.inf)",
        "np.where(leading.sum(axis=1, keepdims=True) > 1, summed, votes)",
        "Only the classes with the most votes",
    ),
    "the other classes' sums are set to 0": (
        "pairwise_winner",
        "np.where(leading, summed, -np.inf)",
        "(summed * leading)",
        "leaders whose sums are negative",
    ),
    "a margin of 0 casts no vote": (
        "pairwise_winner",
        "margin <= 0",
        "margin < 0",
        "A margin of 0 is a vote",
    ),
    "missing axis in the sum": (
        "softmax_and_loss",
        ".sum(axis=1, keepdims=True)",
        ".sum()",
        "Is an axis missing?",
    ),
    "missing axis in the shift": (
        "softmax_and_loss",
        "S.max(axis=1, keepdims=True)",
        "S.max()",
        "Each row needs a shift of its own",
    ),
    "log of a vanished probability": (
        "softmax_and_loss",
        "shifted - np.log(total)",
        "np.log(np.exp(shifted) / total)",
        "a probability that became 0",
    ),
    "a tiny number inside the log": (
        "softmax_and_loss",
        "shifted - np.log(total)",
        "np.log(np.exp(shifted) / total + 1e-300)",
        "only caps the loss",
    ),
    "transposed matrix": (
        "penalised_fit",
        "np.vstack([Y, zeros]))[0]",
        "np.vstack([Y, zeros]))[0].T",
        "B looks transposed",
    ),
    "penalised intercept": (
        "penalised_fit",
        "np.append(0, alphas)",
        "np.append(alphas[0], alphas)",
        "penalised the intercept",
    ),
    "no intercept": (
        "penalised_fit",
        "np.ones(len(X))",
        "np.zeros(len(X))",
        "The intercept is missing",
    ),
    "one penalty for all": (
        "penalised_fit",
        "np.append(0, alphas)",
        "np.append(0, np.full(len(alphas), alphas[0]))",
        "a penalty of its own",
    ),
    "scoring on training data": (
        "choose_alpha",
        "fit(Z[rest], y[rest])",
        "fit(Z, y)",
        "scored on training data",
    ),
    "weighted for macro": (
        "choose_alpha",
        "np.mean([np.mean(predicted[y == k] == k) for k in np.unique(y)])",
        "np.mean(predicted == y)",
        "plain accuracy",
    ),
    "missing axis in the z-scores": (
        "choose_alpha",
        "(X - X[rest].mean(axis=0)) / X[rest].std(axis=0)",
        "(X - X[rest].mean()) / X[rest].std()",
        "Is axis=0 missing?",
    ),
    "z-scoring before the split": (
        "choose_alpha",
        "(X - X[rest].mean(axis=0)) / X[rest].std(axis=0)",
        "(X - X.mean(axis=0)) / X.std(axis=0)",
        "helped to set the means and SDs",
    ),
}
