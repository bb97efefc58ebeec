"""The nginx configuration in docs/deployment.md, run as it stands but on loopback."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from tests.browser.hall import Hall
from tests.serving import ROOT, Server, free_port

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


@pytest.fixture
def school(browser):
    if not NGINX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx was not found.")
    site = re.search(
        "```nginx\n(.*?)```", (ROOT / "docs" / "deployment.md").read_text(encoding="utf-8"), re.DOTALL
    )[1]
    with (
        Server("--base-path=id3") as one,
        Server("--base-path=id3") as two,
        tempfile.TemporaryDirectory() as name,
    ):
        folder, port = Path(name), free_port()
        folder.chmod(0o755)
        ports = {"8601": str(one.port), "8602": str(two.port), "8080": f"127.0.0.1:{port}"}
        site = re.sub("|".join(ports), lambda found: ports[found[0]], site)
        scratch = "".join(
            f"{kind}_temp_path {folder}/{kind};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        log = f"log_format copy '$status $uri $upstream_addr'; access_log {folder}/log copy;"
        (folder / "nginx.conf").write_text(
            f"daemon off; pid {folder}/pid; events {{}} http {{ {scratch} {log} {site} }}"
        )
        nginx = subprocess.Popen([NGINX, "-c", folder / "nginx.conf", "-e", folder / "errors"])
        try:
            time.sleep(1)
            yield f"http://127.0.0.1:{port}/id3/", [one, two], folder / "log"
        finally:
            nginx.terminate()
            nginx.wait()


def test_two_copies_under_a_sub_path(visit, school):
    url, copies, log = school
    learners = {}
    while len(learners) < 2:
        assert log.read_text().count("\n") < 5000, "every learner was sent to the same copy"
        learner = visit("data", url=url)
        learner.bring("天气,打球\n晴,去\n雨,不去\n".encode())
        learner.sees("已读入 2 行")
        learner.go("导出")
        assert learner.download("download_dict").decode() == "{'天气': {'晴': '去', '雨': '不去'}}\n"
        learners[int(log.read_text().split(":")[-1])] = learner
    learner.go("建树")
    learner.press("next_step")
    learner(".js-plotly-plot:not(.spare)").wait_for()
    learner.press("share")
    assert learner("textarea.link").input_value().startswith(f"{url}?lesson=")

    next(copy for copy in copies if learners[copy.port] is learner).kill()
    learner.reload()
    learner.is_at_step(2)
    learner.sees("天气", ".rows")


def test_a_class_meets_in_one_copy_and_moves_when_that_stops(visit, browser, school):
    url, copies, log = school

    def copies_of(part):
        return {int(line.split(":")[-1]) for line in log.read_text().splitlines() if part in line}

    with Hall(browser) as hall:
        lecturer = hall.start(visit(url=url))
        phones = [hall.phone(hall.address.lower()) for _ in range(5)]
        hall.ask("熵")
        for phone in phones:
            hall.answer(phone, "1")
        (home,) = copies_of("/lead") | copies_of("/answer")
        next(copy for copy in copies if copy.port == home).kill()
        hall.answer(phones[0], "0.693")
        lecturer.sees("5", ".turnout b")
        hall.press("PageDown", 2)
        lecturer.sees("5 人作答，4 人答对", ".stage")
        for phone in phones:
            phone.sees("用了自然对数" if phone is phones[0] else "答对了", ".own")
