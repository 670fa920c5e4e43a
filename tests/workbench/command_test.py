# SPDX-License-Identifier: GPL-2.0
"""make run CMD=, and scripts/vm, with any module."""

from person import FAULT, Case, command, place

from kernels import catalog
from workbench import session

LIBRARY = """
#include <linux/module.h>
int answer(void);
int answer(void) { return 42; }
EXPORT_SYMBOL_GPL(answer);
MODULE_DESCRIPTION("Used by another");
MODULE_LICENSE("GPL");
"""


class Command(Case):
    def test_the_example_loads_with_no_terminal(self):
        done = command("make", "run", "MODULE=examples/hello")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("hello: hello, world", done.stdout)

    def test_it_runs_as_root_in_the_shared_folder_and_make_fails_with_it(self):
        (self.module / "in").write_text("from the host\n")
        done = self.make_run('x=$(id -un); echo "$x" $(cat in); echo back >out; exit 3')
        self.assertEqual(done.stdout, "root from the host\n")
        self.assertIn("Error 3", done.stderr)
        self.assertEqual((self.module / "out").read_text(), "back\n")
        self.assertEqual((self.module / "out").stat().st_uid, self.module.stat().st_uid)

    def test_another_kernel_and_another_folder(self):
        (self.folder / "note").write_text("shared\n")
        for kernel in (catalog.KUNIT, "debug"):
            script = "cat note; echo $(</sys/module/faulty/initstate) >note"
            done = self.make_run(script, f"KERNEL={kernel}", f"SHARE={self.folder}")
            self.assertEqual((done.returncode, done.stdout), (0, "shared\n"), done.stderr)
            self.assertEqual((self.folder / "note").read_text(), "live\n")
            (self.folder / "note").write_text("shared\n")

    def test_a_warning_has_its_lines_and_keeps_the_log_and_the_files(self):
        out = self.folder / "out"
        script = f"echo warn >{FAULT}; echo kept >/out/file"
        done = command("scripts/vm", "--module", self.module, "-o", out, script)
        self.assertEqual(done.returncode, 125)
        self.assertIn(f"warn at {place('WARN_ON')}\n", done.stderr)
        self.assertIn(f"provoke at {place('the call')}\n", done.stderr)
        self.assertEqual((out / "file").read_text(), "kept\n")
        self.assertRegex(session.LOG.read_text(), "(?s)version one.*WARNING")

    def test_an_oops_in_init_has_its_line_on_a_kernel_with_no_debug_information(self):
        self.edit('pr_info("faulty: version one\\n")', "*READ_ONCE(nowhere) = 1")
        for kernel in (catalog.STOCK, catalog.KUNIT):
            done = self.make_run("true", f"KERNEL={kernel}")
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(f"faulty_init at {place('version one')}\n", done.stderr)
            self.assertIn("faulty was loading. LOAD=", done.stderr)

    def test_modules_load_in_order_and_one_whose_source_is_gone_is_gone(self):
        (self.module / "the-library.c").write_text(LIBRARY)
        (self.folder / "include").mkdir()
        (self.folder / "include/answer.h").write_text("int answer(void);\n")
        (self.module / "Kbuild").unlink()
        makefile = "\ufeffobj-m += faulty.o the-library.o\r\nccflags-y += -I$(src)/../include\r\n"
        (self.module / "Makefile").write_text(makefile)
        original = (self.module / "faulty.c").read_text()
        self.edit("static int *nowhere;", '#include "answer.h"\nstatic int *nowhere;')
        self.edit('version one\\n"', '%d\\n", answer()')
        script = "rmmod faulty the_library; modprobe faulty; dmesg | grep -c 'faulty: 42'"
        done = self.make_run(script)
        self.assertEqual(done.stdout, "2\n", done.stderr)

        (self.module / "the-library.c").unlink()
        (self.module / "faulty.c").write_text(original)
        self.assertIn("the-library.o", self.make_run("true").stderr)
        (self.module / "Makefile").write_text("obj-m += faulty.o\n")
        done = self.make_run("ls /work /lib/modules/*/ | grep ko; cut -d ' ' -f 1 /proc/modules")
        self.assertEqual(done.stdout.split(), ["faulty.ko", "faulty.ko", "faulty"], done.stderr)

    def test_a_module_of_the_kernel_that_it_needs_is_loaded_too(self):
        self.edit("static int *nowhere;", "#include <linux/configfs.h>\nstatic int *nowhere;")
        self.edit('pr_info("faulty: version one\\n")', "config_item_put(NULL)")
        done = self.make_run("ls /sys/module/configfs/holders")
        self.assertEqual(done.stdout, "faulty\n", done.stderr)

    def test_each_mistake_is_named(self):
        def refused(reason, *words):
            done = command("make", "run", *words)
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(reason, done.stderr)
            self.assertNotIn("Traceback", done.stderr)

        refused("MODULE must be a folder", f"MODULE={self.module}/faulty.c")
        refused("SHARE must be a folder", f"SHARE={self.folder}/none")
        refused("not both", f"MODULE={self.module}", "N=1")
        refused("not both", "PUZZLES=README.md", "CMD=true")
        refused("no Makefile or Kbuild", f"MODULE={self.folder}")
        self.edit("return 0;\n}\n\nstatic void __exit", "return -ENODEV;\n}\n\nstatic void __exit")
        refused("faulty.ko", f"MODULE={self.module}", "CMD=true")
        self.edit("pr_info(", "misspelt(")
        refused(place("version one"), f"MODULE={self.module}")
        (self.module / "Kbuild").write_text("# nothing\n")
        refused("builds no module", f"MODULE={self.module}")

    def test_a_lab_runs_its_own_copy(self):
        root = self.checkout()
        done = command("make", "run", "N=7", "CMD=ls; check", cwd=root)
        self.assertIn("sudoku_main.c", done.stdout)
        self.assertRegex(done.stdout, "not ok.*cat gets the answer once")
        self.assertTrue((root / "scratch/lab-7/Kbuild").exists())
