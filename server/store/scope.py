"""Names the part of a store that belongs to one catalogue and rule set."""

from askless.clients.simulated.task import Task


def scope_of(task: Task) -> str:
    return task.domain.name if task.env is None else f"{task.domain.name}-env{task.env}"
