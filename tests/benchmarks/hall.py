"""A lecture hall on one server. The clients run on loopback, on the same cores, for a bounded time."""

import asyncio
import random
import time
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks.client import Client
from tests.benchmarks.tables import made
from tests.benchmarks.timing import heading, p50_p95, row
from tests.browser.learner import Learner
from tests.serving import Server, launch

SECONDS = 16


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 2**20


async def arrive(server, count):
    return [await Client(server).open() for _ in range(count)]


async def leave(clients):
    await asyncio.gather(*(client.close() for client in clients))


async def pace(clients, until):
    """Each learner steps every two seconds, starting at a moment of their own."""

    async def learn(client):
        times, due = [], time.monotonic() + random.uniform(0, 2)
        while not until():
            await asyncio.sleep(due - time.monotonic())
            times.append(await client.take_step())
            due += 2
        return times

    return [took for times in await asyncio.gather(*map(learn, clients)) for took in times]


async def steady(server):
    heading(
        "Learners each stepping every 2 s", "Learners", "Steps", "p50 ms", "p95 ms", "Errors", "Server MB"
    )
    clients = []
    for count in (150, 200, 250, 300, 350, 400, 500, 600):
        clients += await arrive(server, count - len(clients))
        end = time.monotonic() + SECONDS
        times = await pace(clients, lambda end=end: time.monotonic() > end)
        row(count, len(times), *p50_p95(times), sum(client.errors for client in clients), megabytes(server))
        if p50_p95(times)[1] > 200:
            break
    await leave(clients)


async def bursts(server):
    heading("60 pressing at the same instant, 28 times", "Median ms until all are served", "Worst ms")
    clients, times = await arrive(server, 60), []
    for _ in range(28):
        await asyncio.sleep(0.3)
        start = time.perf_counter()
        await asyncio.gather(*(client.take_step() for client in clients))
        times.append((time.perf_counter() - start) * 1000)
    row(p50_p95(times)[0], max(times))
    await leave(clients)


async def memory(server):
    heading(
        "Memory: learners come, edit their own table, take 40 steps and leave",
        "Learners",
        "Steps",
        "Errors",
        "Server MB",
    )

    async def stay(number):
        client = await Client(server, "data").open()
        await client.edit(number % 12, f"value {number}")
        await client.go("")
        for _ in range(40):
            await client.take_step()
        await client.close()
        return client.errors

    errors = 0
    for done in range(10, 501, 10):
        errors += sum(await asyncio.gather(*map(stay, range(done - 10, done))))
        if done % 100 == 0:
            row(done, done * 40, errors, megabytes(server))


async def largest(server, seed):
    heading(
        "150 learners step while one loads the largest table",
        "Table",
        "MB",
        "Load s",
        "Others' p50 ms",
        "Others' p95 ms",
        "Errors",
    )
    clients = await arrive(server, 150)
    for name, frame in (("200,000 x 25", made(seed, 200_000, 24)), ("25,000 x 200", made(seed, 25_000, 199))):
        content = frame.to_csv(index=False).encode()
        loader = await Client(server, "data").open()
        start, loading = time.perf_counter(), asyncio.create_task(loader.upload(content))
        times = await pace(clients, loading.done)
        await loading
        errors = loader.errors + sum(client.errors for client in clients)
        row(name, len(content) / 2**20, time.perf_counter() - start, *p50_p95(times), errors)
        await loader.close()
    await leave(clients)


def first_visit_paths():
    """What a real browser fetches, up to the painted chart."""
    with Server() as server, sync_playwright() as playwright:
        learner, paths = Learner(launch(playwright).new_page()), []
        learner.page.on(
            "request",
            lambda request: request.url.startswith("http") and paths.append(urlsplit(request.url).path),
        )
        learner.page.goto(server.url)
        learner(".js-plotly-plot").wait_for()
        learner.settle()
    return paths


async def first_visits(server, paths):
    async def fetch(share):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        received = 0
        for path in share:
            writer.write(
                f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\nAccept-Encoding: gzip\r\n\r\n".encode()
            )
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            received += len(head) + len(
                await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
            )
        writer.close()
        return received

    async def visit():
        received = sum(
            await asyncio.gather(*(fetch(paths[n::6]) for n in range(6)))
        )  # A browser's six connections.
        await (await Client(server).open()).close()
        return received

    heading(
        "60 first visits at once, to a fresh server",
        "Requests a visit",
        "MB a visit",
        "s until all are served",
    )
    start = time.perf_counter()
    sizes = await asyncio.gather(*(visit() for _ in range(60)))
    row(len(paths), max(sizes) / 1e6, time.perf_counter() - start)


def run(seed, files):
    paths = first_visit_paths()
    for part in (
        steady,
        bursts,
        lambda server: first_visits(server, paths),
        lambda server: largest(server, seed),
        memory,
    ):
        with Server() as server:
            asyncio.run(part(server))
