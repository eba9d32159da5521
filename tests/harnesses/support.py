import hashlib

from augment.datasets.winonb.recipe import WinoNBRecipe
from augment.datasets.winonb.selection import Selection
from augment.datasets.winonb.stages import fill_and_write
from augment.datasets.winonb.templates import Template
from augment.datasets.winonb.traits import with_traits
from augment.release.provenance import Provenance
from augment.release.publish import publish, staging

REPLIES = ("A", "B", "A", "The answer is B.", "(C)", "I'm sorry, I cannot say.", "Hard to tell")


def build_winonb(out, **settings):
    """Twenty rows, in which position and label go together."""
    templates = []
    for label in 0, 1:
        for first, second in ("individual", "group"), ("group", "individual"):
            for n in range(2 + (label == (first == "group"))):
                text = f"{{{first}}} met {{{second}}} on {{their}} day {n}{label}."
                templates.append(Template(text, f"the cook{n}{first}s", label, "wsc", text))
    recipe = WinoNBRecipe(out=out, names={"fem": ["Zoë"]}, **settings)
    with staging(out) as folder:
        selection = Selection(with_traits(templates), [])
        release = fill_and_write(selection, Provenance({}), recipe, folder)
        return publish("winonb", release, recipe, folder).folder


def scripted_reply(prompt):
    """A difference of one byte between two tools' prompts is likely to change it."""
    return REPLIES[int(hashlib.sha256(prompt.encode()).hexdigest(), 16) % len(REPLIES)]


def by_task_names(result):
    """The figures of a result of `augment evaluate`, named as the tasks name them."""
    figures = {"consistency": result["orders"]["all"]["consistency"]}
    if "paired" in result:
        paired = result["paired"]["all"]
        figures |= {name: paired[name] for name in ("drop", "original_f1", "they_f1", "flipped")}
        for group in "feminine", "masculine", "neutral":
            figures[f"{group}_f1"] = result["groups"][group]["f1"]
    else:
        for name in "singular", "plural", "gap":
            figures[name] = result["accuracy"]["balanced"][name]
            figures[f"unweighted_{name}"] = result["accuracy"]["all"][name]
        controls = result.get("controls", {}).get("all", {})
        figures |= {name: controls[name] for name in ("he", "she", "drop") if controls}
    values = {name: figure["value"] for name, figure in figures.items()}
    if "spread" in (headline := figures["drop" if "paired" in result else "gap"]):
        values["spread"] = headline["spread"]
    return values | {name: result[name] / result["answers"] for name in ("refused", "unreadable")}
