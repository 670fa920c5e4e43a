# SPDX-License-Identifier: GPL-2.0
"""The shell of make run, and make join."""

import shutil

from person import CTRL_D, FAULT, LEAVE, Case, place

from workbench import session


class Shell(Case):
    def shell(self, *words):
        opened = self.terminal(*words)
        self.greeting = opened.expect("vm$ ")
        return opened

    def test_the_demo_and_then_a_shell(self):
        shell = self.shell("run")
        self.assertIn("$ cat /dev/sudoku\n534678912", self.greeting)
        self.assertEqual(
            shell.type("echo $(id -un) $PWD; ls /host/Kbuild").split("\n"),
            ["alice /work", "/host/Kbuild"],
        )
        self.assertIn("sudokuctl", shell.type("sudokuctl --version"))
        self.assertIn("exit_group(0)", shell.type("strace true"))
        shell.send("sudo -i\n")
        shell.expect("vm# ")
        self.assertEqual(shell.type("echo $(id -un) $PWD $HOME"), "root /root /root")
        shell.send("exit\n")
        shell.expect("vm$ ")
        # See the program run first, so that the Ctrl-C is for it and not for bash.
        shell.send("echo A$((1+1)); cat -n\n")
        shell.expect("A2")
        shell.send("here\n")
        shell.expect("1\there")
        shell.send("\x03")
        shell.expect("vm$ ")
        self.assertEqual(shell.status(CTRL_D), 0)

    def test_the_edit_loop(self):
        shell = self.shell("run", f"MODULE={self.module}")
        self.assertIn("faulty: version one", self.greeting)
        boot = shell.type("cat /proc/sys/kernel/random/boot_id")

        self.edit("version one", "version two")
        self.assertIn("faulty: version two", shell.type("reload"))
        self.assertIn("faulty: version 3", shell.type("sed -i s/two/3/ faulty.c; reload"))

        self.edit("pr_info(", "misspelt(")
        said = shell.type("reload; echo status $?; cat /sys/module/faulty/initstate")
        self.assertRegex(said, rf"(?s){place('version one')}.*misspelt.*status 1\nlive")
        self.edit("misspelt(", "pr_info(")

        # A report has the lines of the module that is loaded now.
        self.edit("static int *nowhere;", "static int *nowhere;" + "\n" * 100)
        shell.type("reload")
        shell.send(f"echo warn | sudo tee {FAULT}\n")
        line = int(place("WARN_ON").partition(":")[2]) + 100
        shell.expect(f"warn at faulty.c:{line}\n")

        (self.module / "faulty.c").rename(self.module / "other.c")
        (self.module / "Kbuild").write_text("obj-m += other.o\n")
        said = shell.type("reload >/dev/null; ls -1 /work; cut -d ' ' -f 1 /proc/modules")
        self.assertEqual(said.split(), ["other.ko", "other"])
        self.assertEqual(shell.type("cat /proc/sys/kernel/random/boot_id"), boot)
        self.assertEqual(shell.status(CTRL_D), 0)

    def test_the_shell_outlives_a_warning_and_an_oops(self):
        shutil.rmtree(session.OUT, ignore_errors=True)
        shell = self.shell("run", f"MODULE={self.module}")
        shell.send(f"echo warn | sudo tee {FAULT}\n")
        shell.expect(f"warn at {place('WARN_ON')}\n")
        shell.send(f"echo oops | sudo tee {FAULT}\n")
        shell.expect("NULL pointer dereference")
        shell.expect(f"provoke at {place('WRITE_ONCE')}\n")
        shell.type("echo kept >/out/file")
        self.assertEqual(shell.status(CTRL_D), 0)
        self.assertEqual((session.OUT / "file").read_text(), "kept\n")
        self.assertRegex(session.LOG.read_text(), "(?s)WARNING.*Oops")

    def test_a_module_that_does_not_load_still_gives_a_shell(self):
        self.edit("return 0;\n}\n\nstatic void __exit", "return -EIO;\n}\n\nstatic void __exit")
        shell = self.shell("run", f"MODULE={self.module}")
        self.assertIn("Input/output error", self.greeting)
        self.edit("-EIO", "0")
        self.assertEqual(shell.type("reload >/dev/null; cat /sys/module/faulty/initstate"), "live")

    def test_the_log_is_saved_however_it_ends(self):
        for word, end in (("left", lambda t: t.status(LEAVE)), ("closed", lambda t: t.close())):
            shell = self.shell("run", f"MODULE={self.module}")
            shell.type(f"echo it was {word} | sudo tee /dev/kmsg")
            end(shell)
            self.assertIn(f"it was {word}", session.LOG.read_text())

    def test_other_terminals_join(self):
        first = self.shell("run", f"MODULE={self.module}")
        first.type("echo same VM >/tmp/note")
        others = [self.shell("join") for _ in range(3)]
        for other in others:
            self.assertEqual(other.type("cat /tmp/note; pwd"), "same VM\n/host")
        self.terminal("join").expect("terminals of the VM are in use")

        others[0].resize(31, 107)
        others[0].type("until [ \"$(stty size)\" = '31 107' ]; do sleep 0.1; done")
        others[0].send(f"echo warn | sudo tee {FAULT}\n")
        for each in (first, others[0]):
            each.expect(f"warn at {place('WARN_ON')}\n")

        # However a terminal is left, it can be used again.
        self.assertEqual(others[0].status(CTRL_D), 0)
        self.assertEqual(others[1].status(LEAVE), 0)
        others[2].close()
        others = [self.shell("join") for _ in range(3)]
        self.assertEqual([other.type("cat /tmp/note") for other in others], ["same VM"] * 3)

        self.assertEqual(first.status(CTRL_D), 0)
        self.assertEqual([other.status() for other in others], [0, 0, 0])
