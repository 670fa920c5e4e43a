# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Bash completion for sudokuctl(1).

_sudokuctl()
{
	# shellcheck disable=SC2034 # _init_completion sets them all
	local cur prev words cword split
	local word command='' choices

	_init_completion -s || return

	for word in "${words[@]:1:cword-1}"; do
		case $word in
		solve | count | check | generate)
			command=$word
			break
			;;
		esac
	done

	case $prev,$command,$cur in
	-j,* | --jobs,* | -n,* | --number,* | --limit,* | --seed,*)
		return
		;;
	--symmetry,*)
		choices='none rotate180 rotate90 mirror flip diagonal'
		;;
	*,,*)
		choices='solve count check generate --help --version'
		;;
	*,generate,*)
		choices='--jobs --json --quiet --help --number --seed --symmetry'
		;;
	*,count,-*)
		choices='--jobs --json --quiet --help --limit'
		;;
	*,*,-*)
		choices='--jobs --json --quiet --help'
		;;
	*)
		_filedir
		return
		;;
	esac
	mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$cur")
}

complete -F _sudokuctl sudokuctl
