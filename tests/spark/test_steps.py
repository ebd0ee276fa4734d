import os
import signal
import threading
from functools import partial

import pytest

from hdpsum_core.spark.cluster import Cluster, gather


def test_a_step_keeps_the_order_of_more_tasks_than_slots(spark):
    assert Cluster(spark).step([partial(abs, -number) for number in range(75)]) == list(range(75))


def test_steps_and_dataframes_share_their_python_workers(spark):
    cluster = Cluster(spark)
    assert cluster.step([partial(os.getppid)]) == gather(cluster.slots(1), lambda rows: [os.getppid() for _ in rows])


def test_one_chain_advances_while_another_waits(spark):
    cluster, second_is_done = Cluster(spark), threading.Event()

    def second():
        results = cluster.step([partial(abs, -2)])
        second_is_done.set()
        return results

    assert cluster.apart([partial(second_is_done.wait, 120), second]) == [True, [2]]


def test_an_interrupt_ends_every_chain_at_its_next_step(spark):
    cluster, steps = Cluster(spark), []

    def chain():
        steps.append(cluster.step([partial(int)]))
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        for _ in range(50):
            steps.append(cluster.step([partial(int)]))

    with pytest.raises(KeyboardInterrupt):
        cluster.apart([chain])
    assert len(steps) < 50
