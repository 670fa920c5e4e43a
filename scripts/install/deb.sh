#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Builds the Debian packages into build/deb/. It works on a copy, because
# dpkg-buildpackage cleans its tree, writes beside it and dislikes spaces.
set -euo pipefail
umask 022
unset MAKEFLAGS MFLAGS MAKELEVEL DESTDIR PREFIX

version=$(<VERSION)
if [[ $(dpkg-parsechangelog -S Version) != "$version" ]] ||
	! grep -qxF "PACKAGE_VERSION=\"$version\"" dkms.conf; then
	echo "debian/changelog and dkms.conf must have VERSION's number, $version" >&2
	exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tree=$work/sudoku-$version
mkdir "$tree"
tar -c --exclude=./.git --exclude-from=<(sed 's|^/|./|; s|/$||' .gitignore) . |
	tar -x --no-same-owner -C "$tree"

if ! (cd "$tree" && dpkg-buildpackage --no-sign --no-pre-clean --build=full) &>"$work/log"; then
	cat "$work/log" >&2
	exit 1
fi

rm -rf "$tree" build/deb
mkdir -p build/deb
mv "$work"/sudoku* build/deb/
ls build/deb/*.deb
