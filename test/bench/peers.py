"""Times one peer on one task, given as JSON. Prints a line of JSON after each run."""

import json
import sys
import time
import warnings

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

warnings.simplefilter("ignore")
task = json.loads(sys.argv[1])
data = task["data"]


def load():
    def read(name, kind):
        return np.fromfile(f"{data['stem']}.{name}", kind)

    arrays = (read("values", "f8"), read("columns", "i4"), read("starts", "i4"))
    X = sparse.csr_matrix(arrays, shape=(data["rows"], data["features"]))
    X.sort_indices()
    # Features that are nearly all zero stay sparse, which is faster for the peers.
    keep_sparse = X.nnz < 0.05 * data["rows"] * data["features"]
    return X if keep_sparse else X.toarray(), read("labels", "i4")


def estimator():
    C = task.get("C", 1)
    if task["peer"] == "LinearSVC":
        return LinearSVC(loss="hinge", C=C)
    if task["peer"] == "LogisticRegression":
        from sklearn.linear_model import LogisticRegression

        return LogisticRegression(C=C)
    kind = SVC
    if task["peer"] == "oneDAL":
        from sklearnex.svm import SVC as kind
    return kind(kernel=task["kernel"], C=C, gamma=data["gamma"], cache_size=2000)


def objective(model, X, y):
    """J of the peer's model, with the bias unpenalised."""
    if data["classes"] > 2:
        return None
    z = model.decision_function(X)
    margins = (2 * y - 1) * z
    if task.get("kernel", "linear") == "linear":
        weights = sparse.csr_matrix(model.coef_).toarray()
        penalty = (weights**2).sum() / 2
    else:
        beta = sparse.csr_matrix(model.dual_coef_).toarray().ravel()
        penalty = beta @ (z[model.support_] - model.intercept_[0]) / 2
    logistic = task["peer"] == "LogisticRegression"
    costs = np.logaddexp(0, -margins) if logistic else np.maximum(0, 1 - margins)
    return float(task.get("C", 1) * costs.sum() + penalty)


def pipeline():
    table = pd.read_csv(task["file"], header=0 if data["hasHeader"] else None)
    if task["work"] == "read":
        return
    y = table.pop(table.columns[data["labelColumn"]])
    X = StandardScaler().fit_transform(table)
    LinearSVC().fit(X, y).predict(X)


def prepare():
    """Returns the work to time, and what to say of its result."""
    if task["work"] in ("read", "pipeline"):
        return pipeline, lambda _: None
    X, y = load()
    if task["work"] == "fit":
        return lambda: estimator().fit(X, y), lambda model: objective(model, X, y)
    if task["work"] == "score":
        model = estimator().fit(X, y)
        return lambda: model.predict(X), lambda _: None
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    search = GridSearchCV(estimator(), task["grid"], cv=folds, n_jobs=2)
    return lambda: search.fit(X, y), lambda _: None


work, describe = prepare()
print(json.dumps({"ready": True}), flush=True)
while True:
    started = time.perf_counter()
    result = work()
    print(json.dumps({"ms": 1000 * (time.perf_counter() - started)}), flush=True)
    if sys.stdin.readline().strip() != "again":
        break
print(json.dumps({"objective": describe(result)}), flush=True)
