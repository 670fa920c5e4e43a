# SPDX-License-Identifier: GPL-2.0
"""What other people's modules need of make run."""

import shutil
from pathlib import Path

from person import CTRL_D, Case, command

from system import host

SAMPLES = Path(__file__).with_name("samples")
LOADED = "cut -d ' ' -f 1 /proc/modules | sort"


class Needs(Case):
    def add(self, *names):
        for name in names:
            shutil.copy(SAMPLES / f"{name}.c", self.module)
            with (self.module / "Kbuild").open("a") as kbuild:
                print(f"obj-m += {name}.o", file=kbuild)

    def test_a_module_that_fails_is_named_and_can_be_left_out(self):
        self.add("result")
        done = self.make_run("echo ran", "PARAMS=result=-19")
        self.assertNotEqual(done.returncode, 0)
        self.assertRegex(done.stderr, "(?s)Did not load: result. LOAD=.*commands were not run")
        self.assertEqual(done.stdout, "")
        self.assertEqual(self.make_run(LOADED, "LOAD=faulty").stdout, "faulty\n")
        self.assertEqual(self.make_run(LOADED, "LOAD=faulty.ko result").stdout, "faulty\nresult\n")
        self.assertEqual(self.make_run(f"{LOADED}; echo ran", "LOAD=none").stdout, "ran\n")
        self.assertIn("builds only: faulty result", self.make_run("true", "LOAD=other").stderr)

    def test_reload_keeps_the_choice_and_loads_what_it_can(self):
        self.add("result")
        shell = self.terminal("run", f"MODULE={self.module}", "LOAD=result")
        shell.expect("vm$ ")
        self.assertEqual(shell.type(f"reload >/dev/null; {LOADED}"), "result")
        self.assertEqual(shell.status(CTRL_D), 0)
        done = self.make_run(
            f"reload result=-5 >/dev/null; echo $?; {LOADED}", "LOAD=result faulty"
        )
        self.assertEqual(done.stdout, "1\nfaulty\n", done.stderr)

    def test_parameters(self):
        self.add("result")
        done = self.make_run("cat /sys/module/result/*/word", "LOAD=result", "PARAMS=word='a$b;'")
        self.assertEqual(done.stdout, "a$b;\n", done.stderr)
        self.assertIn("PARAMS has a quote", self.make_run("true", "PARAMS=word='a").stderr)

    def test_pwd_is_the_modules_folder(self):
        (self.folder / "include").mkdir()
        (self.folder / "include/mine.h").touch()
        (self.module / "Kbuild").write_text("obj-m += faulty.o\nccflags-y += -I$(PWD)/../include\n")
        self.edit("static int *nowhere;", '#include "mine.h"\nstatic int *nowhere;')
        self.assertEqual(self.make_run(LOADED).stdout, "faulty\n")

    def test_a_bare_call_trace_starts_with_the_kernels_reason(self):
        self.add("result")
        done = self.make_run("true", "LOAD=result", "PARAMS=result=22")
        self.assertRegex(done.stderr, r"\A(Build.*\n)?\ndo_init_module: .*suspiciously returned 22")
        self.assertRegex(done.stderr, "error: the kernel reports: .*suspiciously returned 22")

    def test_a_symbol_that_only_the_generic_kernel_has(self):
        self.add("video")
        self.assertRegex(self.make_run("true").stderr, "video_device_alloc.* try KERNEL=generic")
        script = "ls /sys/module/videodev/holders; modprobe dummy numdummies=2; ls /sys/class/net"
        done = self.make_run(script, "KERNEL=generic")
        self.assertEqual(done.stdout.split(), ["video", "dummy0", "dummy1", "lo"], done.stderr)

    def test_a_disk_and_a_loop_device(self):
        disk = self.folder / "a disk, empty"
        disk.write_bytes(bytes(4 << 20))
        script = """
            set -e; mkdir /mnt; mke2fs /dev/vda >/dev/null
            mount /dev/vda /mnt; echo kept >/mnt/note
        """
        done = self.make_run(script, f"DISK={disk}")
        self.assertEqual(done.returncode, 0, done.stderr)
        shutil.copy(disk, self.module / "image")
        done = self.make_run("mkdir /mnt; mount -o loop image /mnt; cat /mnt/note; modprobe nosuch")
        self.assertEqual(done.stdout, "kept\n", done.stderr)
        self.assertIn("has no module nosuch", done.stderr)
        self.assertIn("DISK must be a file", self.make_run("true", "DISK=nowhere").stderr)

    def test_a_device_of_qemus(self):
        self.add("card")
        done = self.make_run("dmesg | grep -o 'card .*: version.*'", "QEMU=-device edu")
        self.assertRegex(done.stdout, "version 0x10000ed", done.stderr)
        done = self.make_run(
            "nproc; awk '/MemTotal/ { print ($2 > 1500000) }' /proc/meminfo", "QEMU=-m 2G -smp 2"
        )
        self.assertEqual(done.stdout, "2\n1\n", done.stderr)
        done = self.make_run("true", "QEMU=-device nosuch")
        self.assertIn("'nosuch' is not a valid device", done.stderr)

    def test_a_kunit_case_that_fails(self):
        self.add("sums")
        self.assertIn("has no KUnit. Use make kunit", self.make_run("true").stderr)
        done = self.make_run("true", "KERNEL=debug")
        self.assertNotEqual(done.returncode, 0)
        self.assertRegex(done.stderr, r"(?s)Expected 2 \+ 2 == 5.*KUnit fails: sums.wrong\n")
        done = command("make", "kunit", f"MODULE={self.module}")
        self.assertNotEqual(done.returncode, 0)
        self.assertRegex(done.stdout, r"(?s)Expected 2 \+ 2 == 5.*, 1 failed\n\Z")
        done = command("make", "kunit", f"MODULE={self.module}", "ONLY=sums.right")
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_a_header_beside_the_folder_is_followed(self):
        self.edit('"faulty: version one\\n"', "WORDS")
        self.edit("static int *nowhere;", '#include "../words.h"\nstatic int *nowhere;')
        for word in ("first", "second"):
            (self.folder / "words.h").write_text(f'#define WORDS "{word}\\n"\n')
            done = command(host.ROOT / "scripts/vm", "-m", self.module, f"dmesg | grep -c {word}$")
            self.assertEqual(done.stdout, "1\n", done.stderr)
