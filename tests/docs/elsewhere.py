"""The commands that tests/docs does not run, each with the test or the run by hand that covers it."""

import re

BY_HAND = "by hand"
ELSEWHERE = {
    r"make demo|(\S+/)?pip install \.$": "tests/app/test_demo.py::test_the_demo_finds_its_planted_violations",
    r"make (test|lint)": ".ci/run",
    r"pip install .*\[\w+\]": BY_HAND,  # that the extra exists is tested here
    r"(pip install|pytest) (\./)?examples/": "tests/outliers/test_plugins.py::test_the_example_installs_and_works",
    r"lanewise .*--model \S+\.pt": "tests/vision/test_models.py::test_a_cached_model_runs_without_torch",
    r"lanewise analyze .*--cluster": "tests/cluster/test_recordings.py::test_a_run_resumed_on_the_cluster",
    r"lanewise watch .*--cluster": "tests/cluster/test_cameras.py::test_cameras_resume_when_their_node_is_killed",
    # A head asks cloud metadata addresses unless the home folder has that file, so tests start Ray's nodes directly.
    r"touch ~/": "tests/cluster/test_connection.py::test_the_manual_s_set_up_keeps_the_head_from_asking",
    r"ray (start|get-auth-token)": "testbed/ray_node.py",
    # They change the machine.
    r"apt-get|python3 -m venv|useradd|(mkdir|install) .*/etc/|systemctl|journalctl": BY_HAND,
    # They take minutes to hours. Each gave the figures that stand beside it.
    r"python -m (benchmarks|training)": BY_HAND,
}


def runs_elsewhere(command):
    return any(re.match(pattern, command) for pattern in ELSEWHERE)
