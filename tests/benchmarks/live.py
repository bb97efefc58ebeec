"""A live class on one server. The phones are real connections on loopback, on the same cores, for a bounded time."""

import asyncio
import random
import time

from id3.samples import sample_lesson, samples
from pages.host.speed import allow_many_files
from tests.benchmarks.hall import megabytes
from tests.benchmarks.timing import heading, p50_p95, row
from tests.room.client import Lecturer, begin, request
from tests.serving import Server

PHONES, AT_ONCE, STEPS = 1000, 300, 20


async def arrive(lecturer):
    await request(lecturer.port, lecturer.path)
    return await lecturer.phone().join()


async def reach(phones, act, **wanted):
    """The milliseconds from the lecturer's press until each phone has read the frame."""
    start = time.perf_counter()
    await act
    for phone in phones:
        await phone.sees(**wanted)
    return [1000 * (phone.heard_at["news"] - start) for phone in phones]


async def vote(phones, rng, seconds):
    """Each sends a number of its own, so that no verdict can be used twice."""

    async def one(phone):
        await asyncio.sleep(rng.uniform(0, seconds))
        return await phone.answer(f"{rng.random():.6f}")

    start = time.perf_counter()
    replies = await asyncio.gather(*map(one, phones))
    return time.perf_counter() - start, sum(map(bool, replies))


async def teach(server, name, rng):
    lecturer = Lecturer(server.port, sample_lesson(name, "zh"), "at_once")
    await lecturer.lead()
    _, headers, _, writer = await begin(server.port, lecturer.path, language="zh")
    writer.close()
    start = time.perf_counter()
    phones = await asyncio.gather(*(arrive(lecturer) for _ in range(AT_ONCE)))
    joined, first_visit = time.perf_counter() - start, int(headers["content-length"]) + phones[0].received
    phones += await asyncio.gather(*(arrive(lecturer) for _ in range(PHONES - AT_ONCE)))

    times, before = [], phones[0].received
    for step in range(1, STEPS + 1):
        await asyncio.sleep(0.5)
        times += await reach(phones, lecturer.lead(step=step), step=step)
    a_step = (phones[0].received - before) / STEPS

    voting, counted, revealing = [], [], []
    for number, seconds in enumerate((0, 1.5)):
        await reach(phones, lecturer.ask("open", round=number, step=1), phase="open")
        took, refused = await vote(phones, rng, seconds)
        closing = await reach(phones, lecturer.ask("closed", round=number), phase="closed")
        revealing += closing + await reach(phones, lecturer.ask("revealed", round=number), phase="revealed")
        voting.append(took)
        counted.append(sum(group["count"] for group in lecturer.memo["tallies"][str(number)]["groups"]))
        assert not refused and all([await phone.verdict() for phone in phones])
    sizes = first_visit / 1000, a_step / 1000
    votes = f"{voting[0]:.2f}", " and ".join(map(str, counted))
    row(name, f"{joined:.2f}", *p50_p95(times), *votes, p50_p95(revealing)[1], *sizes, megabytes(server))
    for phone in phones:
        phone.leave()


def run(seed, files):
    allow_many_files()
    rng = random.Random(seed)
    heading(
        f"A live class of {PHONES:,}",
        *("Table", f"{AT_ONCE} join at once, s", "A step, p50 ms", "p95 ms", "All answer at once, s"),
        *(
            "Counted (at once, and over 1.5 s)",
            "Close or reveal, p95 ms",
            "First visit, kB",
            "A step, kB",
            "Server MB",
        ),
    )
    others = [name for name in samples() if name.startswith(("watermelon", "iris", "restaurant", "noisy"))]
    for name in ("marry", rng.choice(others)):
        with Server() as server:
            asyncio.run(teach(server, name, rng))
