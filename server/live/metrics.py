"""What a server counts for Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"askless_{name}", meaning, labels, registry=registry)

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"askless_{name}", meaning, registry=registry)

        self.turns = counter("turns", "Turns stored.")
        self.dialogues = counter("dialogues", "Dialogues ended.", "reason")
        self.questions = counter("questions", "Users asked for a rating.")
        self.labels = counter("labels", "Ratings stored.")
        self.errors = counter("errors", "Error frames sent.", "code")
        self.learner_restarts = counter("learner_restarts", "Times that the learner has died.")
        self.connections = gauge("connections", "Open sockets.")
        self.halted = gauge("learning_halted", "1 if learning has halted and needs an operator.")
        self.dissent = gauge("rating_dissent", "1 if nearly all plain successes are rated no.")
        self.batch_seconds = Histogram(
            "askless_batch_seconds", "Time to answer and store a batch.", registry=registry
        )
