# SPDX-License-Identifier: GPL-2.0
"""Mirrors, keys and suites, with the real apt on small signed archives in a folder."""

import hashlib
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from pathlib import Path
from unittest import mock

from sandbox import Sandbox

from kernels import upstream
from system import debian, host, packages, repository


class Archives(Sandbox):
    @classmethod
    def setUpClass(cls):
        packages.require("apt", "gpg", "gpg-agent")
        home = tempfile.TemporaryDirectory()
        cls.addClassCleanup(home.cleanup)
        cls.addClassCleanup(host.run, ["gpgconf", "--homedir", home.name, "--kill", "gpg-agent"])
        cls.gpg = ["gpg", "--homedir", home.name, "--batch", "--passphrase="]
        cls.key = Path(home.name, "key.gpg")
        host.run([*cls.gpg, "--quick-generate-key", "Test", "ed25519"])
        host.run([*cls.gpg, "--output", cls.key, "--export"])

    def setUp(self):
        super().setUp()
        self.enter(mock.patch.object(repository, "HOST_KEYS", self.key))
        self.of_host = {"Debian": "file:/host", "Debian-Security": "file:/host-security"}
        self.enter(mock.patch.object(repository, "of_host", lambda: self.of_host))
        os.environ["DEBIAN_MIRROR"] = f"file:{self.root}/debian"

    def serve(self, mirror, suite, *names):
        """Each package holds one file, of its own name, with the mirror's name in it."""
        index = ""
        for name in names:
            control = f"Package: {name}\nVersion: 1\nArchitecture: all\n"
            self.write(f"{mirror}/{name}/DEBIAN/control", control).parent.chmod(0o755)
            tree = self.write(f"{mirror}/{name}/{name}", mirror).parent
            subprocess.run(["dpkg-deb", "-Znone", "--build", tree], capture_output=True, check=True)
            deb = Path(f"{tree}.deb").read_bytes()
            index += f"{control}Filename: {name}.deb\nSize: {len(deb)}\n"
            index += f"SHA256: {hashlib.sha256(deb).hexdigest()}\n\n"
        name = f"main/binary-{host.ARCH}/Packages"
        self.write(f"{mirror}/dists/{suite}/{name}", index)
        release = self.write(
            f"{mirror}/dists/{suite}/Release",
            f"Suite: {suite}\nDate: {formatdate(0, usegmt=True)}\nComponents: main\nSHA256:\n"
            f" {hashlib.sha256(index.encode()).hexdigest()} {len(index)} {name}\n",
        )
        host.run([*self.gpg, "--output", release.with_name("InRelease"), "--clearsign", release])

    def fetch(self, name, suite="trixie"):
        with debian.archive(host.ARCH, suite) as archive:
            archive.unpack([name], self.root, name)
        return (self.root / name).read_text()

    def test_a_change_of_mirror_takes_effect_at_once(self):
        for mirror in ("one", "two"):
            self.serve(mirror, "trixie", "hello")
            os.environ["DEBIAN_MIRROR"] = f"file:{self.root}/{mirror}"
            self.assertEqual(self.fetch("hello"), mirror)

    def test_the_mirror_governs_security(self):
        self.serve("debian", "bookworm", "hello")
        self.assertRaisesRegex(host.Error, "SECURITY_MIRROR", self.fetch, "hello", "bookworm")
        self.serve("debian-security", "bookworm-security", "mended")
        self.assertEqual(self.fetch("mended", "bookworm"), "debian-security")
        os.environ["DEBIAN_SECURITY_MIRROR"] = "file:/elsewhere"
        self.assertEqual(repository.security(), "file:/elsewhere")

    def test_the_hosts_mirrors_are_the_default(self):
        del os.environ["DEBIAN_MIRROR"]
        self.assertEqual([repository.main(), repository.security()], list(self.of_host.values()))

    def test_a_mirror_that_is_no_address(self):
        os.environ["DEBIAN_MIRROR"] = "my mirror"
        self.assertRaisesRegex(host.Error, "DEBIAN_MIRROR must be an address", repository.main)

    def test_a_list_of_mirrors(self):
        file = self.write("list", "# file:/no\n\nfile:/a/debian\tpriority:1\nfile:/b/debian\n")
        del os.environ["DEBIAN_MIRROR"]
        self.of_host = {"Debian": f"mirror+file:{file}/"}
        self.assertEqual(repository.direct(repository.main()), "file:/a/debian")
        self.assertEqual(repository.security(), "file:/a/debian-security")
        file.write_text("# none\n")
        self.assertRaisesRegex(host.Error, "lists no mirror", repository.security)

    def test_a_key_that_the_host_lacks(self):
        self.serve("debian", "trixie", "hello")
        with mock.patch.object(repository, "HOST_KEYS", self.root / "none"):
            self.assertRaisesRegex(host.Error, "debian-archive-keyring", self.fetch, "hello")
            with mock.patch.object(repository, "OUR_KEYS", self.key):
                self.assertEqual(self.fetch("hello"), "debian")

    def test_two_may_use_an_archive_at_once(self):
        self.serve("debian", "trixie", "hello")
        with ThreadPoolExecutor() as pool, debian.archive(host.ARCH, "trixie"):
            self.assertEqual(pool.submit(self.fetch, "hello").result(60), "debian")
        self.assertEqual(self.said.getvalue().count("Reading the package list"), 1)

    def test_a_kernel_that_moves_on(self):
        self.serve("debian", "stable-backports", "linux-source-7.9")
        self.serve("debian", "unstable", "linux-source-7.10")
        self.serve("debian", "testing", "linux-source-7.3")
        self.assertIn("testing", upstream.find("7.3").state.name)
        self.assertEqual(upstream.newest(), "7.10")
        gone = "no longer serves Linux 7.2.* It has 7.3, 7.9, 7.10. Use KERNEL=newest"
        self.assertRaisesRegex(host.Error, gone, upstream.find, "7.2")

    def test_no_mirror_is_not_taken_for_no_kernel(self):
        self.assertRaisesRegex(host.Error, "cannot read Debian", upstream.find, "7.3")
        self.assertRaisesRegex(host.Error, "cannot read Debian", upstream.newest)
        self.write("cache/sudoku/sources/linux-7.4/Makefile")
        self.assertEqual(upstream.newest(), "7.4")
