#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Plain `make`: build ./sudoku.ko against the kernel headers in $KDIR.
set -eu

explain_missing_headers() {
	release=$(uname -r)
	echo "error: there are no kernel headers in $KDIR"
	if [ "$KDIR" != "/lib/modules/$release/build" ]; then
		echo "KDIR must be a kernel's headers, or a tree in which it has been built."
		return
	fi
	case $release in
	*[Mm]icrosoft*)
		echo "WSL2 ships none: build its kernel from source and give that tree as KDIR."
		;;
	*)
		echo "Install them, or give their directory with: make KDIR=..."
		echo "  Debian, Ubuntu  sudo apt install linux-headers-$release"
		echo "  Fedora          sudo dnf install kernel-devel-$release"
		echo "  Arch            sudo pacman -S linux-headers"
		echo "A container runs its host's kernel, so it needs the host's headers."
		;;
	esac
	echo "To try the module in a VM instead, with no headers: make run"
}

# Not what make or the shell would take for syntax. system/cache.py has the same list.
kbuild_takes() {
	case $1 in
	*[[:space:]:,\#\$%\'\"\`\(\)\&\;=\|\<\>\*\?\[\\]*) return 1 ;;
	esac
}

# The shell leaves the tilde of `make KDIR=~/linux` alone.
case $KDIR in
\~/*) KDIR=$HOME${KDIR#?} ;;
esac

if [ ! -f "$KDIR/Makefile" ]; then
	explain_missing_headers >&2
	exit 1
fi
if ! kbuild_takes "$(cd "$KDIR" && pwd -P)"; then
	echo "error: Kbuild cannot work in '$KDIR': move it to a path without spaces or punctuation" >&2
	exit 1
fi

# Not $PWD, which sudo drops.
here=$(pwd -P)
if kbuild_takes "$here"; then
	exec "$MAKE" -C "$KDIR" M="$here" modules
fi

# Build a copy elsewhere. Leave an up-to-date sudoku.ko alone: it may be signed.
sources() {
	find . \( -name build -o -name scratch \) -prune -o \
		\( -name '*.[ch]' -o -name Kbuild -o -name VERSION \) \
		-type f ! -name '*.mod.c' -exec "$@" {} +
}
inputs=$({ sources cksum && cksum "$KDIR"/include/generated/*.h; } | sort | cksum)
if [ -f sudoku.ko ] && [ "$(cat build/module.stamp 2>/dev/null)" = "$inputs" ]; then
	exit 0
fi

copy=$(mktemp -d /tmp/sudoku.XXXXXX)
trap 'rm -rf "$copy"' EXIT
trap 'exit 130' INT TERM
printf "Kbuild cannot work in '%s', so building in %s\n" "$here" "$copy" >&2
sources cp --parents -t "$copy"
"$MAKE" -C "$KDIR" M="$copy" modules
cp "$copy/sudoku.ko" .
mkdir -p build
echo "$inputs" >build/module.stamp
