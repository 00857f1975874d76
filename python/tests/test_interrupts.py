"""Ctrl-C under a handler with SA_RESTART, which is what `import polars` installs."""

import os
import signal
import subprocess
import sys
import threading
import unittest

from support import ENDLESS, is_running, wait_until

import finestep

#: How long a call may ignore Ctrl-C before it is ended by force, so that the test fails instead of hanging.
PATIENCE = 20


class Interrupts(unittest.TestCase):
    def setUp(self):
        self.addCleanup(
            signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler)
        )
        signal.siginterrupt(signal.SIGINT, False)
        self.client = finestep.Client(threads=1)
        self.addCleanup(self.client.close)

    def child(self):
        self.client.check("4 6")
        return self.client._transport._process.popen.pid

    def assert_stops(self, call, pid):
        """`pid` is the process that the call waits for."""
        forced = threading.Event()
        returned = threading.Event()

        def interrupt():
            # A write that has sent something returns at a signal anyway, so it has to be well under way.
            if not returned.wait(0.5):
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            if not returned.wait(PATIENCE):
                forced.set()
                os.kill(pid, signal.SIGKILL)

        threading.Thread(target=interrupt).start()
        try:
            with self.assertRaises(KeyboardInterrupt):
                call()
        finally:
            returned.set()
        self.assertFalse(forced.is_set(), "the call went on until its process was killed")

    def test_a_wait_for_the_child_s_answer(self):
        pid = self.child()
        self.assert_stops(lambda: self.client.solve(ENDLESS, budget=10**13), pid)
        self.assertFalse(is_running(pid))
        self.assertFalse(self.client.check("1 1")["solvable"])

    def test_a_wait_to_send_to_the_child(self):
        pid = self.child()
        os.kill(pid, signal.SIGSTOP)
        # With the pipe full, the call's first write waits before it has sent anything.
        pipe = self.client._transport._process.requests.fileno()
        was_blocking = os.get_blocking(pipe)
        os.set_blocking(pipe, False)
        with self.assertRaises(BlockingIOError):
            while True:
                os.write(pipe, b" ")
        os.set_blocking(pipe, was_blocking)
        self.assert_stops(lambda: self.client.check("4 6"), pid)
        self.assertFalse(self.client.check("1 1")["solvable"])

    def test_a_wait_for_another_thread_s_call(self):
        pid = self.child()
        os.kill(pid, signal.SIGSTOP)
        answers = []
        other = threading.Thread(target=lambda: answers.append(self.client.check("4 6")))
        other.start()
        wait_until(self.client._transport._lock.locked)
        self.assert_stops(lambda: self.client.check("1 1"), pid)
        os.kill(pid, signal.SIGCONT)
        other.join()
        self.assertTrue(answers[0]["solvable"])
        self.assertFalse(self.client.check("1 1")["solvable"])

    def test_a_wait_for_a_server(self):
        command = [sys.executable, "-m", "finestep", "serve", "--port=0", "--threads=1"]
        server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        with finestep.Client(server.stderr.readline().split()[-1]) as client:
            self.assert_stops(lambda: client.solve(ENDLESS, budget=10**13), server.pid)
            self.assertFalse(client.check("1 1")["solvable"])
