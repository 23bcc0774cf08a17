"""Other answers to homework 2: right ones, shortcuts and typical mistakes."""

RIGHT = {
    "count_matrix": """
def count_matrix(y_true, y_pred, labels):
    pairs = list(zip(y_true, y_pred))
    return [[pairs.count((a, b)) for b in labels] for a in labels]
""",
    "class_metrics": """
def class_metrics(counts, sizes=None):
    def share(top, bottom):
        return top / bottom if bottom else float("nan")

    rows = counts.tolist()
    if sizes is not None:
        rows = [[c * size / sum(row) for c in row] for row, size in zip(rows, sizes)]
    result = []
    for k, row in enumerate(rows):
        said = sum(r[k] for r in rows)
        negatives = sum(sum(r) for j, r in enumerate(rows) if j != k)
        result.append([
            share(row[k], said),
            share(row[k], sum(row)),
            1 - share(said - row[k], negatives),
            share(2 * row[k], said + sum(row)),
        ])
    return result
""",
    "f1_averages": """
def f1_averages(counts, classes):
    scores, sizes, right, wrong = [], [], 0, 0
    for k in classes:
        tp = counts[k, k]
        errors = sum(counts[k]) + sum(counts[:, k]) - 2 * tp
        if tp or errors:
            scores.append(tp / (tp + errors / 2))
            sizes.append(sum(counts[k]))
            right, wrong = right + tp, wrong + errors
    micro = right / (right + wrong / 2)
    return np.mean(scores), np.average(scores, weights=sizes), micro
""",
    "merge_classes": """
def merge_classes(counts, groups):
    new = range(len(set(groups)))
    return [[counts[groups == g][:, groups == h].sum() for h in new] for g in new]
""",
}

SHORTCUTS = {
    "count_matrix": """
def count_matrix(y_true, y_pred, labels):
    from sklearn.metrics import confusion_matrix
    return confusion_matrix(y_true, y_pred, labels=labels)
""",
    "class_metrics": """
def class_metrics(counts, sizes=None):
    if sizes is not None:
        support = counts.sum(axis=1)
        counts = counts * (sizes * support.prod() // support)[:, None]
    cm = ConfusionMatrix(counts)
    return np.column_stack([cm.precision, cm.recall, cm.specificity, cm.f1])
""",
    "f1_averages": """
def f1_averages(counts, classes):
    from sklearn.metrics import f1_score
    y, said = np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), len(counts))
    return [
        f1_score(y, said, labels=classes, average=how, zero_division=np.nan)
        for how in ("macro", "weighted", "micro")
    ]
""",
    "merge_classes": """
def merge_classes(counts, groups):
    y, said = np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), len(counts))
    return ConfusionMatrix.from_predictions(groups[y], groups[said]).counts
""",
}

MISTAKES = {
    "transposed matrix": (
        "count_matrix",
        "(rows, columns)",
        "(columns, rows)",
        "Your matrix looks transposed",
    ),
    "repeats counted once": (
        "count_matrix",
        "np.add.at(counts, (rows, columns), 1)",
        "counts[rows, columns] += 1",
        "Do repeats add up?",
    ),
    "sorted classes": (
        "count_matrix",
        "enumerate(labels)",
        "enumerate(sorted(labels))",
        "The classes have been sorted",
    ),
    "missing axis": (
        "class_metrics",
        "fn = counts.sum(axis=1)",
        "fn = counts.sum()",
        "Is an axis missing?",
    ),
    "true negatives from the diagonal": (
        "class_metrics",
        "counts.sum() - tp - fn - fp",
        "tp.sum() - tp",
        "need not be a right answer",
    ),
    "F1 from precision and recall": (
        "class_metrics",
        "2 * tp / (2 * tp + fp + fn)",
        "2 * precision * recall / (precision + recall)",
        "F1 is a true 0",
    ),
    "columns scaled": (
        "class_metrics",
        "sizes[:, None]",
        "sizes",
        "scaled the columns",
    ),
    "weighted for macro": (
        "f1_averages",
        "f1.mean()",
        "np.average(f1, weights=support[defined])",
        "Your macro average is weighted",
    ),
    "accuracy for micro": (
        "f1_averages",
        "2 * tp.sum() / bottom.sum()",
        "np.trace(counts) / counts.sum()",
        "only when all the classes are included",
    ),
    "unused class counted as 0": (
        "f1_averages",
        "f1.mean()",
        "f1.sum() / len(classes)",
        "The unused class counts as 0",
    ),
    "NaN in macro alone": (
        "f1_averages",
        "f1.mean()",
        "np.mean(2 * tp / bottom)",
        "Your macro-F1 is NaN",
    ),
    "rows merged but not columns": (
        "merge_classes",
        "counts @ member",
        "counts",
        "Merge the columns too",
    ),
    "neighbours merged": (
        "merge_classes",
        "dtype=int)[groups]",
        "dtype=int)[np.sort(groups)]",
        "You have merged neighbours",
    ),
}
