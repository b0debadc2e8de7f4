"""A pytest plugin that writes one line of JSON for each test. pytest finds it by the entry point beside this file."""

import json
import os
import re
import time

import pytest
from _pytest.reports import CollectReport

HOOKS = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def pytest_configure(config):
    # Taking the variable keeps xdist's workers, and runs that the project's tests start, out of the results.
    if not os.environ.pop("ADVERSARIAL_TESTS", None):
        return
    options = os.environ.get("PYTEST_ADDOPTS", "")
    os.environ["PYTEST_ADDOPTS"] = re.sub(r"-o junit_family=xunit1 --junitxml='[^']*'", "", options)
    config.pluginmanager.register(Recorder(config))
    if read_request()["keepGoing"]:
        config.option.maxfail = 0


def read_request():
    with open(os.path.join(HOOKS, "request.json"), encoding="utf-8") as file:
        return json.load(file)


class Recorder:
    def __init__(self, config):
        self.request = read_request()
        self.root = str(getattr(config, "rootpath", None) or config.rootdir)
        self.folder = os.getcwd()
        self.report = os.path.join(HOOKS, "reports", "%d-%d" % (time.time() * 1000, os.getpid()))
        self.results = {}

    def note(self, report, status):
        path, _, name = report.nodeid.partition("::")
        line = report.location[1] if name else None
        result = {"name": name.replace("::", " > "), "file": os.path.join(self.root, path), "status": status}
        if line is not None:
            result["line"] = line + 1
        if report.failed:
            result["message"] = report.longreprtext[-4000:]
        self.results[report.nodeid] = result

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector):
        """A file that was not asked for holds no tests, and is not even imported."""
        if "only" not in self.request or not isinstance(collector, pytest.Module):
            return None
        path = os.path.realpath(os.path.join(self.root, collector.nodeid))
        if path in self.request["only"] or isinstance(collector, pytest.Package):
            return None
        return CollectReport(collector.nodeid, "passed", None, [])

    def pytest_collectreport(self, report):
        if report.failed:
            self.note(report, "broken")

    def pytest_runtest_logreport(self, report):
        if report.when == "call" or not report.passed:
            self.note(report, report.outcome if report.outcome in ("passed", "failed") else "skipped")

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session, exitstatus):
        with open(self.report, "w", encoding="utf-8") as file:
            file.writelines(json.dumps(result) + "\n" for result in self.results.values())
        with open(self.report + ".json", "w", encoding="utf-8") as file:
            json.dump({"runner": "pytest", "folder": self.folder, "passed": exitstatus == 0}, file)
        # Code 1 means that tests failed. The others mean that not all of them ran.
        if self.request["keepGoing"] and (exitstatus == 1 or "only" in self.request):
            session.exitstatus = 0
