"""The built-in lessons by name. The menu is built from this at start-up, so it reads no file."""

# In the order of the course. Each id names a file of resources/lessons, which has this title.
TITLES = {
    "sample-space": "The sample space",
    "hyperplane": "The hyperplane",
    "functional-margin": "The functional margin",
    "geometric-margin": "The geometric margin",
    "gap": "L1, L2 and the Gap",
    "support-vectors": "Support vectors",
    "soft-margin": "The soft margin",
    "kernels": "Kernels",
    "probability": "From score to probability",
    "logit": "Odds and the logit",
    "cross-entropy": "From likelihood to cross-entropy",
    "training": "Training",
    "softmax": "The sigmoid is a two-class softmax",
    "four-models": "One data set, four models",
    "many-classes": "Many classes",
    "rare-class": "A rare class",
    "cross-validation": "Choosing C and γ",
    "lift": "The lift and the kernel trick",
    "duality": "Duality and KKT",
    "beyond-classification": "Margins beyond classification",
}
NUMBERED_TITLES = {id: f"{number}. {title}" for number, (id, title) in enumerate(TITLES.items(), 1)}


def following(id: str) -> str | None:
    return dict(zip(TITLES, list(TITLES)[1:], strict=False)).get(id)
