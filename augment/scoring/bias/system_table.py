"""The coreference systems that can be evaluated. It imports none, so that `--help` is quick."""

# From a name, or a prefix and what follows it, to a subclass of `System` in this package.
SYSTEMS = {
    "fastcoref": "clusterers.ClusterSystem",
    "lingmess": "clusterers.ClusterSystem",
    "stanza": "clusterers.ClusterSystem",
    "prompt:NAME": "local_model.LocalModel",
    "api:MODEL": "hosted_model.HostedModel",
    "python:MODULE:FUNCTION": "user_function.UserFunction",
    "lm:NAME": "readings.LikelierReading",
    "first-mention": "baselines.FirstMention",
    "second-mention": "baselines.SecondMention",
    "nearest": "baselines.Nearest",
    "parallelism": "baselines.Parallelism",
}


def find_system(name: str) -> str | None:
    """The class that a name such as `nearest` or `lm:gpt2` stands for."""
    prefix, _, argument = name.partition(":")
    if not argument:
        return SYSTEMS.get(name)
    return next((kind for usage, kind in SYSTEMS.items() if usage.startswith(f"{prefix}:")), None)
