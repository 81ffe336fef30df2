"""What a learner can set."""

from glassbox import kit

from .architecture import ACTIVATIONS, tidy_inputs, tidy_layers
from .rows import SURFACES

RATES = (0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)

SETTINGS = (
    kit.Choice("activation", options=ACTIVATIONS, default="tanh", place="front"),
    kit.Number(
        "learning_rate",
        low=0.00001,
        high=10,
        step=0.00001,
        stops=RATES,
        default=0.03,
        effect="live",
        place="front",
    ),
    kit.Words("layers", default="4,2", tidy=tidy_layers, place="scene"),
    kit.Words("inputs", default="x1,x2", tidy=tidy_inputs, place="scene"),
    kit.Choice(
        "task",
        options=("classification", "regression"),
        default=lambda values: "regression" if values["dataset"] in SURFACES else "classification",
    ),
    kit.Choice("optimizer", options=("sgd", "momentum", "adam"), default="sgd", effect="live"),
    kit.Number("batch_size", low=1, high=100, step=1, default=10, effect="live"),
    kit.Choice("regularization", options=("none", "l1", "l2"), default="none", effect="live"),
    kit.Number(
        "regularization_rate",
        low=0,
        high=10,
        step=0.0001,
        stops=RATES[:-2],
        default=0.003,
        effect="live",
        when=lambda values: values["regularization"] != "none",
    ),
    kit.Number("noise", low=0, high=0.5, step=0.05, default=0.05),
    kit.Number("train_share", low=0.1, high=0.9, step=0.1, default=0.5),
    kit.Choice("start", options=("random", "equal"), default="random"),
    kit.Number(
        "epochs",
        low=1,
        high=20_000,
        step=1,
        stops=(100, 300, 1000, 3000, 10_000, 20_000),
        default=1000,
        effect="live",
    ),
    kit.Toggle("slow", effect="display", place="scene"),
    kit.Toggle("show_test", effect="display", place="scene"),
    kit.Toggle("hard_regions", effect="display", when=lambda v: v["task"] == "classification"),
    kit.Toggle("log_scale", effect="display", place="scene"),
)
