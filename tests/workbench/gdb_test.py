# SPDX-License-Identifier: GPL-2.0
"""make debug, on another module and on a lab's copy."""

from person import CTRL_C, CTRL_Z, FAULT, Case, place


class Gdb(Case):
    def ask(self, gdb, line):
        gdb.send(f"{line}\n")
        return gdb.expect("(gdb) ")

    def test_another_module_with_a_shell_beside_it(self):
        gdb = self.terminal("debug", f"MODULE={self.module}")
        self.assertRegex(gdb.expect("(gdb) "), r"Breakpoint 1, faulty_init \(\) at faulty.c")
        self.assertIn("version one", self.ask(gdb, "list"))
        self.assertIn("Linux version", self.ask(gdb, "lx-version"))
        self.ask(gdb, "break provoke")
        gdb.send("continue\n")

        shell = self.terminal("join")
        shell.expect("vm$ ")
        self.edit("version one", "version two")
        shell.send(f"reload; echo warn | sudo tee {FAULT}\n")
        self.assertIn("Breakpoint 1, faulty_init", gdb.expect("(gdb) "))
        self.assertIn("version two", self.ask(gdb, "list"))
        self.assertRegex(self.ask(gdb, "continue"), r'Breakpoint 2, provoke \(what=\w+ "warn')
        gdb.send("continue\n")
        shell.expect(f"warn at {place('WARN_ON')}\n")
        for _ in range(2):  # the first stops the VM; make must outlast both
            gdb.send(CTRL_C)
            gdb.expect("(gdb) ")
        gdb.send(CTRL_Z)  # with no shell to take over, gdb goes on at once
        self.assertIn("42", self.ask(gdb, "print 6 * 7"))
        self.assertEqual(gdb.status("quit\n"), 0)
        self.assertEqual(shell.status(), 0)

    def test_a_lab_is_its_own_copy(self):
        root = self.checkout()
        gdb = self.terminal("debug", "N=2", cwd=root)
        self.assertIn("Breakpoint 1, sudoku_write", gdb.expect("(gdb) "))
        self.assertIn(f"{root}/scratch/lab-2/sudoku_main.c", self.ask(gdb, "info source"))
        self.assertEqual(gdb.status("quit\n"), 0)
