#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: [DESTDIR=...] PREFIX=... files.sh install|uninstall [module] [tools]
set -euo pipefail
shopt -s nullglob
PATH=$PATH:/usr/sbin:/sbin

# A shell other than bash leaves the tilde in "make PREFIX=~/.local".
destdir=${DESTDIR-}
destdir=${destdir/#\~\//$HOME/}
prefix=${PREFIX?}
prefix=$destdir${prefix/#\~\//$HOME/}
docs=share/doc/sudokuctl

# Each file, and where it goes under PREFIX.
declare -A places=(
	[build/sudokuctl]=bin/sudokuctl
	[include/uapi/linux/sudoku.h]=include/linux/sudoku.h
	[man/sudoku.4]=share/man/man4/sudoku.4
	[man/sudokuctl.1]=share/man/man1/sudokuctl.1
	[tools/sudokuctl.bash]=share/bash-completion/completions/sudokuctl
	[docs/device.md]=$docs/device.md
	[docs/install.md]=$docs/install.md
	[docs/players.md]=$docs/players.md
	[docs/sudokuctl.md]=$docs/sudokuctl.md
	[tools/60-sudoku.rules]=$docs/examples/60-sudoku.rules
)

denied()
{
	echo "Use sudo to change the system, or DESTDIR= to work on another root." >&2
	exit 1
}

put()
{
	local mode=644

	[[ -x $1 ]] && mode=755
	install -D -m "$mode" -- "$1" "$2" || denied
	echo "  INSTALL $2"
}

remove()
{
	[[ -e $1 ]] || return 0
	rm -f -- "$1" || denied
	echo "  REMOVE  $1"
}

# A staged tree gets its index from whoever installs it.
index()
{
	[[ $destdir ]] || depmod -a "$1"
}

install_module()
{
	local vermagic release

	vermagic=$(modinfo -F vermagic ./sudoku.ko)
	release=${vermagic%% *}
	put sudoku.ko "$destdir/lib/modules/$release/updates/sudoku.ko"
	index "$release"
}

# From every kernel, as the running one may have changed since.
uninstall_module()
{
	local file kernel

	for file in "$destdir"/lib/modules/*/updates/sudoku.ko; do
		kernel=${file%/updates/*}
		remove "$file"
		rmdir --ignore-fail-on-non-empty -- "$kernel/updates"
		if [[ -e $kernel/modules.order ]]; then
			index "${kernel##*/}"
		fi
	done
}

install_tools()
{
	local file

	for file in "${!places[@]}"; do
		put "$file" "$prefix/${places[$file]}"
	done
}

uninstall_tools()
{
	local place

	for place in "${places[@]}"; do
		remove "$prefix/$place"
	done
	if [[ -d $prefix/$docs/examples ]]; then
		rmdir --ignore-fail-on-non-empty -- "$prefix/$docs"{/examples,}
	fi
}

for part in "${@:2}"; do
	"$1_$part"
done
