"""The self-check page, on which students check their work and play the model answer.

The web process (`site`, `access`, `queues`, `pool`) runs no program. It hands each job (`messages`)
to a worker process (`processes`, `worker`), which checks (`checking`) or plays (`playing`).
"""
