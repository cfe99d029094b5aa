#!/usr/bin/env python3
"""The job-array example, on a one-node Slurm that this test starts on loopback."""
import json
import os
import shutil
import socket
import subprocess
import time

from harness import ROOT, TOOL, ToolTest, main, skip

SLURM_CONF = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={controller_port}
SlurmdPort={node_port}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SlurmUser=root
StateSaveLocation={state}
SlurmdSpoolDir={state}/spool
SlurmctldPidFile={state}/controller.pid
SlurmdPidFile={state}/node.pid
SlurmctldLogFile={state}/controller.log
SlurmdLogFile={state}/node.log
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=1
PartitionName=all Nodes=node Default=YES State=UP
"""
PATH = f"{os.environ['PATH']}:/usr/sbin"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Slurm(ToolTest):
    def start(self, *daemon: str) -> None:
        process = subprocess.Popen(daemon, env=self.environment, stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)

    def wait_for(self, command: list[str], output: str) -> None:
        for _ in range(600):
            if self.execute(*command, status=None).stdout.strip() == output:
                return
            time.sleep(0.2)
        logs = "".join(log.read_text() for log in self.scratch.rglob("*.log"))
        self.fail(f"{command} never gave '{output}':\n{logs}")

    def test_a_job_array_gives_the_direct_report(self) -> None:
        (state := self.scratch / "slurm").mkdir()
        (state / "slurm.conf").write_text(SLURM_CONF.format(
            host="localhost", controller_port=free_port(), node_port=free_port(), state=state))
        self.environment = {name: value for name, value in self.environment.items()
                            if not name.startswith(("SLURM", "SBATCH"))}
        self.environment.update(SLURM_CONF=str(state / "slurm.conf"), OFFLOAD_ESTIMATE=str(TOOL), PATH=PATH)
        self.start("slurmctld", "-D")
        self.start("slurmd", "-D", "-N", "node")
        self.wait_for(["sinfo", "--noheader", "--format", "%t"], "idle")

        database = ROOT / "compile_commands.example.json"
        self.execute(ROOT / "integrations/slurm/submit", database, "2", "report.json", "--device", "h200")
        self.wait_for(["squeue", "--noheader"], "")
        self.assertEqual(json.loads((self.folder / "report.json").read_text()),
                         self.report("-p", database, "--device", "h200"))


if __name__ == "__main__":
    if os.geteuid() != 0 or not all(shutil.which(name, path=PATH) for name in ("slurmctld", "slurmd", "sbatch")):
        skip("it needs root, and the packages slurmctld, slurmd and slurm-client")
    main()
